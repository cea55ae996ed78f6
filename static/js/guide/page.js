// The boards that can be tapped or stepped through, in the guide and on the home page.

import { Board } from "../board/board.js";
import { Walkthrough } from "../board/walkthrough.js";
import { ngettext } from "../core/words.js";
import { digitOf } from "../site/keys.js";

function setUpToy(figure) {
  const board = new Board(figure.querySelector(".board"), () => {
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
  board.followFocus();
  board.element.addEventListener("keydown", (event) => {
    if (!digitOf(event) && board.moveCursor(event.key)) event.preventDefault();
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

document.querySelectorAll(".toy").forEach(setUpToy);
document.querySelectorAll(".walkthrough").forEach(setUpWalkthrough);
