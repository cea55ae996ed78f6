// Playing time. It runs while the page is in view and someone has touched it lately, unless it is held.
//
// Pages report what their clock shows, and the latest reading wins, so two windows never add up.

import * as storage from "../site/storage.js";

const IDLE_MS = 10 * 60_000;

export class Timer {
  #elapsed = 0;
  #isHeld = false;
  #last = performance.now();
  #touched = performance.now();
  #wasVisible = !document.hidden;

  constructor(game, saved) {
    this.game = game;
    // The server may not have heard the last page's parting report yet.
    const kept = [storage.loadForTab("clock", null), storage.load("clock", null)].filter((each) => each?.game === game);
    this.catchUp(Math.max(saved, ...kept.map((each) => each.ms)));
    document.addEventListener("visibilitychange", () => this.#keep());
    addEventListener("pagehide", () => this.#keep());
    for (const type of ["pointerdown", "keydown"]) {
      addEventListener(type, () => (this.#touched = this.#advance()), { capture: true });
    }
  }

  get elapsed() {
    this.#advance();
    return Math.round(this.#elapsed);
  }

  hold(isHeld) {
    this.#advance();
    this.#isHeld = isHeld;
  }

  catchUp(ms) {
    this.#advance();
    if (ms > this.#elapsed) this.#elapsed = ms;
  }

  #keep() {
    storage.saveForTab("clock", { game: this.game, ms: this.elapsed });
  }

  #advance() {
    const now = performance.now();
    if (this.#wasVisible && !this.#isHeld) this.#elapsed += Math.max(0, Math.min(now, this.#touched + IDLE_MS) - this.#last);
    this.#last = now;
    this.#wasVisible = !document.hidden;
    return now;
  }
}
