// Playing time. It runs while the page is in view and someone has touched it lately, unless it is held.
//
// Pages report what their clock shows, and the latest reading wins, so two windows never add up.

import * as storage from "../site/storage.js";

const IDLE_MS = 10 * 60_000;
const KEPT_EVERY_MS = 1000;

export class Timer {
  #running = 0;
  #solvedAt = null;
  #isHeld = false;
  #last = performance.now();
  #touched = performance.now();
  #wasVisible = !document.hidden;

  constructor(game, saved) {
    this.key = `clock:${game}`;
    // The server may not have heard the last page's parting report.
    this.catchUp(Math.max(saved, storage.load(this.key, 0)));
    document.addEventListener("visibilitychange", () => this.#keep());
    addEventListener("pagehide", () => this.#keep());
    setInterval(() => this.#keep(), KEPT_EVERY_MS); // An app can be closed with no warning.
    for (const type of ["pointerdown", "keydown"]) {
      addEventListener(type, () => (this.#touched = this.#advance()), { capture: true });
    }
  }

  /** The time that counts. A solve is timed to its last number, and not to its Check. */
  get elapsed() {
    return this.#solvedAt ?? this.shown;
  }

  /** It runs on over a solved board too, or it would give the verdict away. */
  get shown() {
    this.#advance();
    return Math.round(this.#running);
  }

  hold(isHeld) {
    this.#keep();
    this.#isHeld = isHeld;
  }

  setSolved(isSolved) {
    this.#solvedAt = isSolved ? this.elapsed : null;
  }

  catchUp(ms) {
    this.#advance();
    this.#running = Math.max(this.#running, ms);
    if (this.#solvedAt !== null) this.#solvedAt = Math.max(this.#solvedAt, ms);
  }

  #keep() {
    if (this.elapsed > storage.load(this.key, 0)) storage.save(this.key, this.elapsed);
  }

  #advance() {
    const now = performance.now();
    if (this.#wasVisible && !this.#isHeld) this.#running += Math.max(0, Math.min(now, this.#touched + IDLE_MS) - this.#last);
    this.#last = now;
    this.#wasVisible = !document.hidden;
    return now;
  }
}
