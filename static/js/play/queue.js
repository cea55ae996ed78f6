// Gets every move to the server once, and in order.
//
// One request is in flight at a time, carrying all the moves not yet acknowledged. Each move is numbered, so
// the server ignores repeats. Until it is acknowledged, a move is also kept in localStorage, where the next
// page to open this game finds it.

import { csrfToken, failureMessage } from "../site/requests.js";
import * as storage from "../site/storage.js";

const BATCH = 100; // MOST_MOVES in game/play/moves.py
const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 3000;
const TRIES_FOR_A_QUESTION = 3;
const GONE = "This game was deleted, or this browser’s cookies were. Nothing more can be saved to it.";

export class MoveQueue {
  #id = crypto.getRandomValues(new Uint32Array(3)).join("");
  #seq = 0;
  #flight = null;
  #question = null;
  #wantsNews = false;
  #retry = null;
  failures = 0;

  /** `listener` has onReply(moves, answered), and onFailure(message, givesUp). */
  constructor(sender, listener) {
    this.sender = sender;
    this.listener = listener;
    const kept = storage.keysStarting(`move:${sender.dataset.game}:`).map((key) => storage.load(key, null));
    this.pending = kept.filter(Boolean).toSorted((a, b) => a.made - b.made);
    sender.addEventListener("htmx:afterRequest", ({ detail }) => this.#land(detail.xhr));
    addEventListener("online", () => this.refresh());
    addEventListener("pagehide", () => this.#sendInParting());
  }

  /** Moves that the player would miss. A tick only reports the time. */
  get unsaved() {
    return this.pending.filter((move) => move.do !== "tick");
  }

  add(fields) {
    // Always later than the last, even if the clock is put back: the next page sorts what it finds by this.
    const made = Math.max(Date.now(), (this.pending.at(-1)?.made ?? 0) + 1);
    const move = { ...fields, sender: this.#id, seq: ++this.#seq, made };
    this.pending.push(move);
    if (move.do !== "tick") storage.save(this.#key(move), move);
    queueMicrotask(() => this.#send()); // A question asked in the same breath shares the request.
  }

  /** Check or Hint. It travels behind every move made before it. */
  ask(endpoint, values) {
    this.#question = { endpoint, values, tries: 0 };
    this.#sendNow();
  }

  /** Asks for what other tabs have done. */
  refresh() {
    this.#wantsNews = true;
    this.#sendNow();
  }

  #key(move) {
    return `move:${this.sender.dataset.game}:${move.sender}:${move.seq}`;
  }

  #sendNow() {
    clearTimeout(this.#retry);
    this.#retry = null;
    this.#send();
  }

  #send() {
    if (this.#flight || this.#retry || !(this.pending.length || this.#question || this.#wantsNews)) return;
    const moves = this.pending.slice(0, BATCH);
    const question = moves.length === this.pending.length ? this.#question : null;
    const state = document.getElementById("game-state");
    this.#flight = { moves, question, state, wantsNews: this.#wantsNews };
    this.#wantsNews = false;
    const values = { ...question?.values, moves: JSON.stringify(moves), version: state.dataset.version };
    const address = this.sender.dataset[question?.endpoint ?? "moves"];
    // Failures are dealt with in #land.
    htmx.ajax("POST", address, { source: this.sender, target: state, swap: "outerHTML", values }).catch(() => {});
  }

  #land(xhr) {
    const { moves, question, state, wantsNews } = this.#flight;
    this.#flight = null;
    const isAnswered = question && question === this.#question;
    // A network's sign-in page also says 200, but brings no new state. See the swap guard in page.js.
    if (xhr.status === 200 && !state.isConnected) {
      for (const move of this.pending.splice(0, moves.length)) storage.forget(this.#key(move));
      if (isAnswered) this.#question = null;
      this.failures = 0;
      this.listener.onReply(moves, Boolean(question));
      setTimeout(() => this.#send()); // htmx has not finished with this request until its events are over.
      return;
    }
    const isGone = xhr.status === 404;
    const givesUp = isGone || (isAnswered && ++question.tries >= TRIES_FOR_A_QUESTION);
    if (givesUp) this.#question = null;
    this.#wantsNews ||= wantsNews;
    // The page comes with a new CSRF cookie, if ours was cleared.
    if (xhr.status === 403) fetch(location.href, { method: "HEAD" }).catch(() => {});
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.failures++, LONGEST_RETRY_MS);
    if (!isGone) this.#retry = setTimeout(() => this.#sendNow(), wait);
    this.listener.onFailure(isGone ? GONE : failureMessage(xhr), givesUp);
  }

  #sendInParting() {
    if (!this.pending.length) return;
    const moves = JSON.stringify(this.pending.slice(0, BATCH));
    navigator.sendBeacon(this.sender.dataset.moves, new URLSearchParams({ moves, csrfmiddlewaretoken: csrfToken() }));
  }
}
