// The solved puzzle: stepping through it, asking why, and flipping between solutions.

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
    root.querySelector(".segments")?.addEventListener("change", ({ target }) => {
      this.board.showScene(target.parentElement.querySelector("template"));
    });
    this.candidates = root.querySelector("#candidates");
    this.candidates?.addEventListener("change", () => this.#paint(this.walkthrough));
    this.walkthrough = root.matches(".walkthrough") ? new Walkthrough(root, this.board, (w) => this.#paint(w)) : null;
    requestAnimationFrame(() => requestAnimationFrame(() => this.board.revealScene()));
  }

  #askWhy(at) {
    const { board, walkthrough } = this;
    if (!walkthrough) return;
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
