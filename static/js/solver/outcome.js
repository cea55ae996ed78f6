// The solved puzzle: stepping through it, asking why, and flipping between suspects or solutions.

import { Board } from "../board/board.js";
import { Viewport } from "../board/viewport.js";
import { Walkthrough } from "../board/walkthrough.js";
import { numbersOf, possibleNumbers, ripple } from "../core/grid.js";
import { gettext } from "../core/words.js";
import { toast } from "../site/toast.js";

export class Outcome {
  constructor(root) {
    this.root = root;
    this.board = new Board(root.querySelector(".board"));
    this.board.followFocus();
    let tapped;
    const viewport = new Viewport(this.board, root.querySelector(".zoom"), {
      start: ({ at }) => (tapped = at),
      enter: () => (tapped = null),
      end: () => tapped === null || this.#askWhy(tapped),
    });
    viewport.stage.classList.add("reads");
    this.board.element.addEventListener("keydown", (event) => {
      if (event.key === "Enter" || event.key === " ") this.#askWhy(this.board.cursor);
      else if (!this.board.moveCursor(event.key)) return;
      event.preventDefault();
    });
    this.board.element.addEventListener("focusout", ({ relatedTarget }) => relatedTarget?.dataset.at || this.board.select([]));
    const trouble = [...root.querySelector(".scene").childNodes];
    // A suspect, or a view of several solutions. Not on change, since one of each stays chosen.
    root.addEventListener("click", ({ target }) => target.matches("[type=radio]") && this.#showChosen(target));
    const doubts = root.querySelector("#none-of-these");
    const showSuspect = () => this.#showChosen(root.querySelector(".suspects :checked"));
    doubts?.addEventListener("toggle", () => (doubts.open ? this.board.showMarks(trouble) : showSuspect()));
    if (doubts) showSuspect();
    this.candidates = root.querySelector("#candidates");
    this.candidates?.addEventListener("change", () => this.#paint(this.walkthrough));
    this.walkthrough = root.matches(".walkthrough") ? new Walkthrough(root, this.board, (w) => this.candidates && this.#paint(w)) : null;
    requestAnimationFrame(() => requestAnimationFrame(() => this.board.revealScene()));
  }

  /** What the editor should go on showing: marks, and their words. Nothing for a puzzle that is sound. */
  get doubt() {
    const { root, board } = this;
    if (!root.matches(".none, .multiple")) return null;
    const suspect = root.querySelector("#none-of-these:not([open])") && root.querySelector(".suspects :checked");
    const view = suspect ?? root.querySelector("[name=view]");
    if (view) this.#showChosen(view);
    const words = suspect?.parentElement ?? root.querySelector("#verdict-message");
    return { marks: [...board.element.querySelector(".scene").childNodes], text: words.textContent };
  }

  #showChosen(choice) {
    this.board.showScene(choice.parentElement.querySelector("template"));
    this.board.revealScene();
  }

  #askWhy(at) {
    const { board, walkthrough } = this;
    if (!this.candidates) return;
    const index = walkthrough.frames.findIndex((frame) => frame.place.some(([square]) => square === at));
    const square = board.name(at);
    if (index >= 0) walkthrough.go(index);
    else if (board.isFree(at)) toast(gettext("{square} was not settled in the time.", { square }));
    else if (board.roomSize(at)) toast(gettext("{square} is a given.", { square }));
    else toast(gettext("{square} is a hole.", { square }));
  }

  #paint(walkthrough) {
    const { board } = this;
    const placed = walkthrough.placed();
    const numbers = board.squares.map((_, at) => (board.isFree(at) ? (placed.get(at) ?? 0) : board.number(at)));
    const candidates = this.candidates.checked ? possibleNumbers(board.puzzle, numbers) : numbers.map(() => 0);
    for (const [at, number] of walkthrough.removed()) candidates[at] &= ~(1 << number);
    numbers.forEach((number, at) => board.isFree(at) && board.paint(at, { number, notes: numbersOf(candidates[at]) }));
    // Drawn here, since the largest puzzles would send thousands of ripples. The last frame is no step.
    const { frames, index, last } = walkthrough;
    const placing = index === last ? [] : frames[index].place;
    board.circle(placing.flatMap(([at, number]) => ripple(board.puzzle, at, number)));
  }
}
