// The solved puzzle: stepping through it, asking why, and flipping between solutions.

import { Board, upTo } from "../board/board.js";
import { toast } from "../site/toast.js";
import { Viewport } from "../board/viewport.js";
import { Walkthrough } from "../board/walkthrough.js";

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
    if (index >= 0) walkthrough.go(index);
    else if (board.isFree(at)) toast(`${board.name(at)} was not settled in the time.`);
    else toast(`${board.name(at)} is a ${board.roomSize(at) ? "given" : "hole"}.`);
  }

  #paint(walkthrough) {
    const { board } = this;
    const placed = walkthrough.placed();
    const numbers = board.squares.map((_, at) => (board.isFree(at) ? (placed.get(at) ?? 0) : board.number(at)));
    const ruledOut = this.candidates.checked ? this.#ruledOut(numbers, walkthrough.removed()) : null;
    numbers.forEach((number, at) => {
      const notes = ruledOut && !number ? upTo(board.roomSize(at)).filter((each) => !ruledOut(at, each)) : [];
      if (board.isFree(at)) board.paint(at, { number, notes });
    });
  }

  /** By a number on the board, or by an earlier step. */
  #ruledOut(numbers, removed) {
    const { board } = this;
    const rooms = board.squares.map((square) => Number(square.dataset.room));
    const [inRoom, inSquare] = [[], []];
    numbers.forEach((number, at) => {
      if (!number) return;
      inRoom[rooms[at]] |= 1 << number;
      for (const other of board.ripple(at, number)) inSquare[other] |= 1 << number;
    });
    for (const [at, number] of removed) inSquare[at] |= 1 << number;
    return (at, number) => (inRoom[rooms[at]] | inSquare[at]) & (1 << number);
  }
}
