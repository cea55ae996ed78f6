// Stepping through the frames that the server sent, one at a time, on a board.

import { pairsIn } from "./board.js";

const AUTOPLAY_MS = 1400;

export class Walkthrough {
  index = 0;
  #autoplay = null;

  /** `onShow` is called after each step, for a page that paints the numbers placed so far. */
  constructor(root, board, onShow = () => {}) {
    Object.assign(this, { root, board, onShow });
    this.frames = [...root.querySelector(".frames").children].map((item) => ({
      item,
      place: pairsIn(item.dataset.place),
      remove: pairsIn(item.dataset.remove),
    }));
    this.last = this.frames.length - 1;
    this.slider = root.querySelector(".stepper input");
    if (this.slider) this.slider.max = this.last;
    this.slider?.addEventListener("input", () => this.go(this.slider.valueAsNumber));
    root.addEventListener("click", ({ target }) => this.#press(target.closest("[data-step]")));
    root.addEventListener("keydown", (event) => {
      if (this.stepByKey(event)) event.stopPropagation();
    });
    this.#show(0);
  }

  go(index) {
    this.#setAutoplay(false);
    this.#show(index);
  }

  /** Left and right, unless the board or a field wants them. */
  stepByKey(event) {
    const change = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const isTaken = event.altKey || event.metaKey || event.target.matches(".square, input:not([type=checkbox])");
    if (!change || isTaken) return false;
    event.preventDefault();
    this.go(this.index + change);
    return true;
  }

  /** What was placed before this frame. The frame's own number is in its scene, unless it is the last. */
  placed() {
    return new Map(this.frames.slice(0, this.index + (this.index === this.last)).flatMap((frame) => frame.place));
  }

  removed() {
    return this.frames.slice(0, this.index).flatMap((frame) => frame.remove);
  }

  #press(button) {
    if (!button) return;
    // Safari gives a clicked button no focus, and the arrow keys would go elsewhere.
    button.focus({ preventScroll: true });
    const { step } = button.dataset;
    if (step === "auto") this.#setAutoplay(!this.#autoplay);
    else this.go({ back: this.index - 1, next: this.index + 1, end: this.last }[step] ?? Number(step));
  }

  #setAutoplay(isOn) {
    clearInterval(this.#autoplay);
    this.#autoplay = isOn ? setInterval(() => this.#playOn(), AUTOPLAY_MS) : null;
    this.root.querySelector("[data-step=auto]")?.setAttribute("aria-pressed", isOn);
    if (isOn) this.#show(this.index === this.last ? 0 : this.index + 1);
  }

  #playOn() {
    this.#show(this.index + 1);
    if (this.index === this.last || !this.root.isConnected) this.#setAutoplay(false);
  }

  #show(index) {
    this.frames[this.index].item.classList.remove("current");
    this.index = Math.max(0, Math.min(index, this.last));
    const { item } = this.frames[this.index];
    item.classList.add("current");
    this.board.showScene(item.querySelector("template"));
    this.board.revealScene();
    if (this.slider) this.slider.value = this.index;
    this.root.querySelector(".step-count")?.replaceChildren(`${this.index + 1} / ${this.last + 1}`);
    // Not `disabled`, which would drop the focus.
    this.root.querySelector("[data-step=back]")?.setAttribute("aria-disabled", this.index === 0);
    this.root.querySelector("[data-step=next]")?.setAttribute("aria-disabled", this.index === this.last);
    this.onShow(this);
  }
}
