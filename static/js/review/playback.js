// The replay's controls: Play, the steps, and a scrubber that runs along the chart.

import { clock } from "../core/dates.js";
import { gettext } from "../core/words.js";

const MS_FOR_A_TURN = 300;
const LONGEST_REPLAY_MS = 90_000;
const TURNS_FOR_A_KEY = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, PageDown: -10, PageUp: 10, Home: -Infinity, End: Infinity };

export class Playback {
  #frame = null;

  constructor(root, replay) {
    Object.assign(this, { root, replay, first: replay.places[0], last: replay.places.at(-1) });
    this.scrubber = Object.assign(root.querySelector(".scrubber"), { min: this.first, max: this.last });
    this.chart = root.querySelector(".pace");
    this.caption = root.querySelector(".caption");
    this.playLabel = this.#button("play").textContent;
    this.scrubber.addEventListener("input", () => this.#scrub(this.scrubber.valueAsNumber));
    root.querySelector(".after").addEventListener("keydown", (event) => this.#key(event));
    this.#button("back").addEventListener("click", () => this.#step(-1));
    this.#button("next").addEventListener("click", () => this.#step(1));
    this.#button("play").addEventListener("click", () => this.#toggle());
    for (const type of ["pointerdown", "pointermove"]) this.chart?.addEventListener(type, (event) => this.#point(event));
    document.addEventListener("visibilitychange", () => this.#pause());
    this.go(0);
  }

  go(played) {
    const within = Math.max(0, Math.min(played, this.replay.length));
    this.#pause();
    this.#show(this.replay.places[within], within);
  }

  #button = (name) => this.root.querySelector(`[data-go=${name}]`);

  #step(moves) {
    // The scrubber speaks for itself, and a running replay would never stop talking.
    this.caption.ariaLive = document.activeElement === this.scrubber ? "off" : "polite";
    this.go(this.replay.played + moves);
  }

  #scrub(place) {
    this.caption.ariaLive = "off";
    this.#pause();
    this.#show(place);
  }

  #point({ buttons, clientX, pointerId }) {
    if (buttons !== 1) return;
    this.chart.setPointerCapture(pointerId);
    const { x, width } = this.chart.getBoundingClientRect();
    this.#scrub(this.first + Math.max(0, Math.min((clientX - x) / width, 1)) * (this.last - this.first));
  }

  #key(event) {
    if (event.altKey || event.metaKey || event.ctrlKey) return;
    const isOnScrubber = event.target === this.scrubber;
    if (event.key === " " && isOnScrubber) this.#toggle();
    else if (event.key in TURNS_FOR_A_KEY && (isOnScrubber || /Left|Right/.test(event.key))) this.#step(TURNS_FOR_A_KEY[event.key]);
    else return;
    event.preventDefault();
  }

  /** Time runs evenly, so that a pause in the game is a pause in the replay. */
  #toggle() {
    if (this.#frame) return this.#pause();
    const from = this.replay.played === this.replay.length ? this.first : this.scrubber.valueAsNumber;
    const speed = (this.last - this.first) / Math.min(this.replay.length * MS_FOR_A_TURN, LONGEST_REPLAY_MS);
    const began = performance.now();
    const advance = () => {
      const place = Math.min(from + speed * (performance.now() - began), this.last);
      this.#frame = requestAnimationFrame(advance);
      this.#show(place);
      if (place === this.last) this.#pause();
    };
    this.caption.ariaLive = "off";
    this.#button("play").textContent = gettext("Pause");
    advance();
  }

  #pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = null;
    this.#button("play").textContent = this.playLabel;
  }

  #show(place, played = this.replay.playedBy(place)) {
    const { replay, scrubber } = this;
    replay.show(played);
    scrubber.value = place;
    const share = `${(100 * (place - this.first)) / (this.last - this.first)}%`;
    for (const end of ["x1", "x2"]) this.chart?.querySelector(".playhead").setAttribute(end, share);
    const slots = { move: played, count: replay.length, time: clock(place), what: replay.description };
    const when = replay.byTime ? gettext("{time}, move {move} of {count}", slots) : gettext("Move {move} of {count}", slots);
    this.caption.firstElementChild.textContent = slots.what;
    this.caption.lastElementChild.textContent = when;
    scrubber.ariaValueText = gettext("{when}: {what}", { when, what: slots.what });
    // Not `disabled`, which would drop the focus.
    this.#button("back").ariaDisabled = played === 0;
    this.#button("next").ariaDisabled = played === replay.length;
  }
}
