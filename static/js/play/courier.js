// Carries a replica's moves and the player's questions to the server, until they get there.
//
// One request is in flight at a time, with all the moves not yet acknowledged. A request for each key would lose or
// reorder moves, or fall seconds behind on a slow line.

import { csrfToken, failureMessage } from "../site/requests.js";
import { readNews } from "./news.js";

const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 3000;
const TRIES_FOR_A_QUESTION = 3;

export class Courier {
  /** The Check or Hint that has had no answer yet: its `endpoint`, and `since` when. */
  question = null;
  failures = 0;
  isGone = false;
  #flight = null;
  #wantsNews = false;
  #wantsToReportTime = false;
  #retry = null;

  /** `listener` has onReply(news, answered), and onFailure(message, givesUp). */
  constructor(sender, replica, timer, listener) {
    Object.assign(this, { sender, replica, timer, listener });
    sender.addEventListener("htmx:afterRequest", ({ detail }) => this.#land(detail.xhr));
    // Only our own reply is swapped in, and never a network's sign-in page.
    document.addEventListener("htmx:beforeSwap", ({ detail }) => {
      detail.shouldSwap &&= detail.serverResponse.includes('id="game-state"');
    });
    addEventListener("online", () => this.refresh());
    addEventListener("pagehide", () => this.#sendInParting());
  }

  /** A question asked in the same breath as a move shares its request. */
  sendMoves() {
    queueMicrotask(() => this.#send());
  }

  /** It travels behind every move made before it. */
  ask(endpoint, values) {
    this.question = { endpoint, values, tries: 0, since: performance.now() };
    this.#sendNow();
  }

  /** Stops waiting for an answer, so that it can't turn up later. */
  dropQuestion() {
    const isInFlight = this.#flight?.question;
    this.question = null;
    this.#wantsNews = true;
    if (isInFlight) htmx.trigger(this.sender, "htmx:abort");
    else this.#send();
  }

  /** Asks for what other tabs and devices have done. */
  refresh() {
    this.#wantsNews = true;
    this.#sendNow();
  }

  reportTime() {
    this.#wantsToReportTime = true;
    this.#send();
  }

  #sendNow() {
    clearTimeout(this.#retry);
    this.#retry = null;
    this.#send();
  }

  #send() {
    const { replica } = this;
    const isWanted = replica.outbox.moves.length || this.question || this.#wantsNews || this.#wantsToReportTime;
    if (this.#flight || this.#retry || !isWanted) return;
    const moves = replica.outbox.nextBatch;
    const question = moves.length === replica.outbox.moves.length ? this.question : null;
    const values = { ...question?.values, ...this.#fields(moves, question || this.#wantsToReportTime) };
    const state = document.getElementById("game-state");
    this.#flight = { moves, question, state, wantsNews: this.#wantsNews };
    this.#wantsNews = this.#wantsToReportTime = false;
    const address = this.sender.dataset[question?.endpoint ?? "moves"];
    // Failures are dealt with in #land.
    htmx.ajax("POST", address, { source: this.sender, target: state, swap: "outerHTML", values }).catch(() => {});
  }

  #fields(moves, withTime) {
    const tick = { sender: this.replica.sender, seq: 0, do: "tick", clock: this.timer.elapsed };
    return { moves: JSON.stringify(withTime ? [...moves, tick] : moves), version: this.replica.version, now: Date.now() };
  }

  #land(xhr) {
    const flight = this.#flight;
    this.#flight = null;
    // A network's sign-in page also says 200, but brings no new state.
    if (xhr.status === 200 && !flight.state.isConnected) this.#succeed(flight);
    else this.#fail(flight, xhr);
  }

  #succeed({ moves, question }) {
    const news = readNews();
    this.replica.receive(news, moves);
    // The server answers only once it has taken all of the moves.
    const answered = Boolean(question) && (news.isFinished || moves.every((move) => this.replica.outbox.isApplied(move)));
    if (news.isFinished || (answered && question === this.question)) this.question = null;
    this.failures = 0;
    this.isGone = false;
    this.listener.onReply(news, answered);
    setTimeout(() => this.#send()); // htmx has not finished with this request until its events are over.
  }

  #fail({ question, wantsNews }, xhr) {
    // A proxy's 404 would be a page.
    const isGone = xhr.status === 404 && Boolean(xhr.getResponseHeader("Content-Type")?.startsWith("text/plain"));
    this.isGone = isGone;
    const isLastTry = question && question === this.question && (++question.tries >= TRIES_FOR_A_QUESTION || xhr.status === 429);
    if (isGone || isLastTry) this.question = null;
    this.#wantsNews ||= wantsNews;
    // The page comes with a new CSRF cookie, if ours was cleared.
    if (xhr.status === 403) fetch(location.href, { method: "HEAD" }).catch(() => {});
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.failures++, LONGEST_RETRY_MS);
    if (!isGone) this.#retry = setTimeout(() => this.#sendNow(), wait);
    if (isGone) this.replica.outbox.empty();
    this.listener.onFailure(failureMessage(xhr), Boolean(isLastTry));
  }

  #sendInParting() {
    if (this.replica.isFinished || this.isGone) return;
    const fields = { ...this.#fields(this.replica.outbox.nextBatch, true), csrfmiddlewaretoken: csrfToken() };
    navigator.sendBeacon(this.sender.dataset.moves, new URLSearchParams(fields));
  }
}
