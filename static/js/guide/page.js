// The boards that can be tapped or stepped through, in the guide and on the home page.

import { Board } from "../board/board.js";
import { Walkthrough } from "../board/walkthrough.js";
import { ngettext } from "../core/words.js";
import { digitOf } from "../site/keys.js";

function selectable(root, onSelect) {
  const board = new Board(root.querySelector(".board"), () => onSelect(board));
  board.followFocus();
  board.element.addEventListener("keydown", (event) => {
    if (!digitOf(event) && board.moveCursor(event.key)) event.preventDefault();
  });
  return board;
}

function setUpToy(figure) {
  selectable(figure, (board) => {
    const number = board.number(board.cursor);
    board.showScene(null);
    board.highlight();
    figure.querySelector("figcaption").textContent = ngettext(
      "This {number} ripples one square each way. No circled square can hold another {number}.",
      "This {number} ripples {number} squares each way. No circled square can hold another {number}.",
      number,
      { number },
    );
  });
}

function setUpWalkthrough(root) {
  const board = new Board(root.querySelector(".board"));
  const paintPlaced = (walkthrough) => {
    const placed = walkthrough.placed();
    for (const [at] of walkthrough.frames.flatMap((frame) => frame.place)) {
      board.paint(at, { number: placed.get(at) ?? 0, notes: [] });
    }
  };
  return new Walkthrough(root, board, root.querySelector("[type=range]") ? paintPlaced : undefined);
}

function setUpExercise(form) {
  const board = selectable(form, ({ cursor }) => {
    form.elements.square.value = board.name(cursor);
    board.highlight();
  });
  const chosen = board.squares.findIndex((square) => square.dataset.square === form.elements.square.value);
  if (chosen >= 0) board.select([chosen], { focus: false });
  form.addEventListener("keydown", (event) => {
    form.querySelector(`.pad [data-number="${digitOf(event)?.digit}"]`)?.click();
  });
}

function setUp(root) {
  const all = (selector) => [root, ...root.querySelectorAll(selector)].filter((each) => each.matches(selector));
  all(".toy").forEach(setUpToy);
  all(".walkthrough").forEach(setUpWalkthrough);
  all(".exercise:not(.walkthrough)").forEach(setUpExercise);
}

setUp(document.body);
document.addEventListener("htmx:load", ({ target }) => target === document.body || setUp(target));
