// Playing time. It runs while the page is in view and someone has touched it lately.

const IDLE_MS = 10 * 60_000;

export class Timer {
  #unreported = 0;
  #last = performance.now();
  #touched = performance.now();
  #wasVisible = !document.hidden;

  constructor() {
    document.addEventListener("visibilitychange", () => this.#advance());
    for (const type of ["pointerdown", "keydown"]) {
      addEventListener(type, () => (this.#touched = this.#advance()), { capture: true });
    }
  }

  /** The time that no move has carried to the server yet. */
  get unreported() {
    this.#advance();
    return Math.round(this.#unreported);
  }

  take() {
    const ms = this.unreported;
    this.#unreported = 0;
    return ms;
  }

  #advance() {
    const now = performance.now();
    if (this.#wasVisible) this.#unreported += Math.max(0, Math.min(now, this.#touched + IDLE_MS) - this.#last);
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
