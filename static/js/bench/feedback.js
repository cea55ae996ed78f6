// What the server makes of the sketch after each stroke. Drawing never waits for it.

import { gettext } from "../core/words.js";
import { failureMessage, post, succeeded } from "../site/requests.js";
import { parseSketch } from "./sketch.js";

const TIMEOUT_MS = 20_000;
const MOST_STEPS_BACK = 30;

export class Feedback {
  /** Of each sketch that the server has seen. */
  #states = new Map();
  #isBusy = false;

  constructor(root, editor, onState) {
    Object.assign(this, { root, editor, onState });
    root.addEventListener("change", () => this.showScene());
    addEventListener("online", () => this.ask());
  }

  async ask() {
    const { board, draft } = this.editor;
    const drawing = draft.committed;
    this.root.ariaBusy = true;
    board.showScene(null);
    this.onState("");
    if (this.#isBusy) return;
    this.#isBusy = true;
    const reply = await this.#look(drawing);
    this.#isBusy = false;
    if (drawing !== draft.committed) return this.ask();
    const view = this.root.querySelector("[name=view]:checked")?.value;
    this.root.replaceChildren(reply);
    this.root.ariaBusy = false;
    this.root.querySelector(`[name=view][value=${view}]`)?.click();
    this.showScene();
    this.onState(reply.dataset.state ?? "");
    if (reply.dataset.state === "impossible") this.#showFatalStroke(reply, drawing);
  }

  showScene() {
    const view = this.root.querySelector("[name=view]:checked")?.value ?? "forced";
    this.editor.board.showScene(this.root.querySelector(`template[data-view=${view}]`));
  }

  async #look(drawing) {
    const xhr = await post(this.root.dataset.address, { drawing }, TIMEOUT_MS);
    if (!succeeded(xhr)) return Object.assign(document.createElement("p"), { className: "notice warning", textContent: failureMessage(xhr) });
    const reply = new DOMParser().parseFromString(xhr.responseText, "text/html").body.firstElementChild;
    this.#states.set(drawing, reply.dataset.state);
    return reply;
  }

  /** How many steps back the sketch was last known to be possible, or 0. */
  async #stepsToPossible(past, back = 1) {
    const earlier = past.at(-back);
    if (!earlier || back > MOST_STEPS_BACK) return 0;
    if (!this.#states.has(earlier)) await this.#look(earlier);
    const state = this.#states.get(earlier) ?? "unknown";
    return state === "impossible" ? this.#stepsToPossible(past, back + 1) : back * (state !== "unknown");
  }

  async #showFatalStroke(reply, drawing) {
    const { board, draft } = this.editor;
    const steps = [...draft.past, drawing];
    const back = await this.#stepsToPossible(steps.slice(0, -1));
    if (!back || drawing !== draft.committed) return;
    const [before, after] = steps.slice(-back - 1).map(parseSketch);
    const isSameSize = [before, after].every(({ width, height }) => width === board.width && height === board.height);
    const squares = isSameSize ? after.squaresChangedSince(before) : [];
    for (const at of squares) board.squares[at].classList.add("fatal");
    const stroke = reply.querySelector(".fatal-stroke");
    const words = squares.length && gettext("It became impossible with the striped stroke, at {square}.", { square: board.name(squares[0]) });
    stroke.querySelector("p").textContent = words || "";
    stroke.querySelector("button").addEventListener("click", () => steps.slice(-back).forEach(() => draft.undo()));
    stroke.hidden = false;
  }
}
