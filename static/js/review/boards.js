// Waking a board of templates/review/board.html, and any walk-through beside it.

import { Board } from "../board/board.js";
import { Viewport } from "../board/viewport.js";
import { Walkthrough } from "../board/walkthrough.js";

/** With `onSelect`, its squares can be chosen. */
export function wakeBoard(root, onSelect) {
  const board = new Board(root.querySelector(".board"), onSelect);
  const zoom = root.querySelector(".zoom");
  const viewport = zoom && new Viewport(board, zoom, onSelect && { start: ({ at }) => board.select([at]) });
  // Only once the stage knows that it pans can it be scrolled to what matters.
  const reveal = () => {
    board.revealCursor();
    board.revealScene();
  };
  if (viewport) new ResizeObserver(reveal).observe(viewport.stage);
  const walkthrough = root.matches(".walkthrough") && new Walkthrough(root, board);
  return { board, walkthrough };
}
