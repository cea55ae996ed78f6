// Playing time. It runs while the page is in view and someone has touched it lately.
//
// Pages report what their clock shows, and the latest reading wins, so two windows never add up.

import * as storage from "../site/storage.js";

const IDLE_MS = 10 * 60_000;

export class Timer {
  #elapsed = 0;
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

  catchUp(ms) {
    this.#advance();
    if (ms > this.#elapsed) this.#elapsed = ms;
  }

  #keep() {
    storage.saveForTab("clock", { game: this.game, ms: this.elapsed });
  }

  #advance() {
    const now = performance.now();
    if (this.#wasVisible) this.#elapsed += Math.max(0, Math.min(now, this.#touched + IDLE_MS) - this.#last);
    this.#last = now;
    this.#wasVisible = !document.hidden;
    return now;
  }
}

export function clock(ms) {
  const seconds = Math.floor(ms / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}
