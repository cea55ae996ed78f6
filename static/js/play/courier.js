// Carries a replica's moves and the player's questions to the server, until they get there.
//
// One request is in flight at a time, with all the moves not yet acknowledged. A request for each key would lose or
// reorder moves, or fall seconds behind on a slow line.

import { csrfToken } from "../site/requests.js";
import { addressOf, postMoves } from "./posting.js";

const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 3000;
const TRIES_FOR_A_QUESTION = 3;

export class Courier {
  /** The Check or Hint that has had no answer yet: its `endpoint`, and `since` when. */
  question = null;
  failures = 0;
  /** The server's reason for not taking the moves, until it does. See game/saving/deliveries.py. */
  refusal = null;
  #flight = null;
  #wantsNews = false;
  #wantsToReportTime = false;
  #retry = null;

  /** `listener` has onReply(news, answered), and onFailure(message, givesUp). */
  constructor(sender, replica, timer, listener) {
    Object.assign(this, { sender, replica, timer, listener, game: sender.dataset.game });
    addEventListener("online", () => this.refresh());
    addEventListener("pagehide", () => this.#sendInParting());
  }

  get isGone() {
    return this.refusal === "deleted";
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

  async #send() {
    const { replica } = this;
    const isWanted = replica.outbox.moves.length || this.question || this.#wantsNews || this.#wantsToReportTime;
    if (this.#flight || this.#retry || !isWanted) return;
    const moves = replica.outbox.nextBatch;
    const question = moves.length === replica.outbox.moves.length ? this.question : null;
    const values = { ...question?.values, ...replica.request(Date.now(), question || this.#wantsToReportTime ? this.timer.elapsed : 0) };
    const flight = (this.#flight = { moves, question, wantsNews: this.#wantsNews });
    this.#wantsNews = this.#wantsToReportTime = false;
    const outcome = await postMoves(addressOf(this.game, question?.endpoint), values, this.sender);
    this.#flight = null;
    if (outcome.news) this.#succeed(flight, outcome.news);
    else this.#fail(flight, outcome);
  }

  #succeed({ moves, question }, news) {
    this.replica.receive(news, moves);
    // The server answers only once it has taken all of the moves.
    const answered = Boolean(question) && (news.isFinished || moves.every((move) => this.replica.outbox.isApplied(move)));
    if (news.isFinished || (answered && question === this.question)) this.question = null;
    this.failures = 0;
    this.refusal = null;
    this.listener.onReply(news, answered);
    setTimeout(() => this.#send()); // htmx has not finished with this request until its events are over.
  }

  #fail({ question, wantsNews }, { status, refusal, message }) {
    this.#wantsNews ||= wantsNews;
    if (this.replica.outbox.heed(refusal)) return setTimeout(() => this.refresh());
    this.refusal = refusal ?? this.refusal;
    const isLastTry = question && question === this.question && (++question.tries >= TRIES_FOR_A_QUESTION || status === 429);
    if (this.isGone || isLastTry) this.question = null;
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.failures++, LONGEST_RETRY_MS);
    if (!this.isGone) this.#retry = setTimeout(() => this.#sendNow(), wait);
    this.listener.onFailure(message, Boolean(isLastTry));
  }

  #sendInParting() {
    if (this.replica.isFinished || this.isGone) return;
    const fields = { ...this.replica.request(Date.now(), this.timer.elapsed), csrfmiddlewaretoken: csrfToken() };
    navigator.sendBeacon(addressOf(this.game), new URLSearchParams(fields));
  }
}
