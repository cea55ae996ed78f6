// Waking a board of templates/review/board.html, and any walk-through beside it.

import { Board } from "../board/board.js";
import { Viewport } from "../board/viewport.js";
import { Walkthrough } from "../board/walkthrough.js";

export function wakeBoard(root) {
  const board = new Board(root.querySelector(".board"));
  const zoom = root.querySelector(".zoom");
  // Only once the stage knows that it pans can it be scrolled to what matters.
  if (zoom) new ResizeObserver(() => board.revealScene()).observe(new Viewport(board, zoom).stage);
  const walkthrough = root.matches(".walkthrough") && new Walkthrough(root, board);
  return { board, walkthrough };
}
