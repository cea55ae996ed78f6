// Another try at a position: choosing a square, and typing its number.

import { digitOf } from "../site/keys.js";
import { wakeBoard } from "./boards.js";

function setUp(form) {
  const field = form.elements.square;
  const { board } = wakeBoard(form, () => {
    if (field) field.value = board.name(board.cursor);
    board.highlight();
  });
  board.followFocus();
  const chosen = board.squares.findIndex((square) => square.dataset.square === field?.value);
  if (chosen >= 0) board.select([chosen], { focus: false });
  form.addEventListener("keydown", (event) => {
    const typed = digitOf(event);
    if (typed) form.querySelector(`.pad [data-number="${typed.digit}"]`)?.click();
    else if (field && !event.altKey && board.moveCursor(event.key)) event.preventDefault();
  });
}

setUp(document.querySelector(".attempt"));
document.addEventListener("htmx:load", ({ target }) => target.matches(".attempt") && setUp(target));
