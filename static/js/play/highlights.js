// What the board, the pad and the caption show of the selection.

import { ripple, roomAt } from "../core/grid.js";
import { placeMarks, reachedFromAll } from "../core/notes.js";
import { Surroundings } from "../core/surroundings.js";
import { gettext, listed, sentences } from "../core/words.js";

const keys = [...document.querySelector(".pad").children];

const circled = (number, reached) => (reached.length ? [gettext("No circled square can be {number}.", { number })] : []);

export function showSelection(selecting) {
  const { kinds, lit, caption } = aboutANumber(selecting) ?? aboutPlaceMarks(selecting) ?? aboutSquares(selecting);
  const { board } = selecting;
  const credit = board.selected.length === 1 && board.squares[board.cursor].getAttribute("aria-description");
  board.highlight(kinds, lit);
  document.getElementById("caption").textContent = selecting.isGathering ? gettext("Tap more squares, and then a number.") : sentences(credit, ...caption);
  showPad(selecting);
}

/** With Number first. Circles are left out of rooms that have no use for it, where they would only hide the walls. */
function aboutANumber({ isNumberFirst, number, game, board: { puzzle } }) {
  if (!isNumberFirst) return null;
  if (!number) return { caption: [gettext("Choose a number, then tap the squares where it goes.")] };
  const { numbers } = game;
  const wantsIt = (room) => room.length >= number && room.every((at) => numbers[at] !== number);
  const equal = [...numbers.keys()].filter((at) => numbers[at] === number);
  const lit = placeMarks(puzzle, game.state.marks).filter((fact) => fact.number === number);
  const all = [...equal.flatMap((at) => ripple(puzzle, at, number)), ...lit.flatMap((fact) => reachOf(puzzle, fact))];
  const reached = all.filter((at) => !numbers[at] && wantsIt(roomAt(puzzle, at)));
  return { kinds: { equal, reached }, lit, caption: circled(number, reached) };
}

function aboutPlaceMarks({ game, board, markShown }) {
  if (!board.selected.length || !game.markAt(board.cursor).places.length) return null;
  const facts = placeMarks(board.puzzle, game.state.marks).filter(({ squares }) => board.selected.every((at) => squares.includes(at)));
  const fact = facts[markShown % facts.length];
  if (!fact) return null;
  const { number, squares } = fact;
  const reached = reachOf(board.puzzle, fact);
  const marked = gettext("Your marks put this room’s {number} in {squares}.", { number, squares: listed(squares.map(board.name), "disjunction") });
  return { kinds: { ...board.aboutTheSelection, reached }, lit: [fact], caption: [marked, ...circled(number, reached)] };
}

function aboutSquares({ game, board, modes }) {
  const kinds = board.aboutTheSelection;
  if (kinds.reached) return { kinds, caption: circled(board.number(board.cursor), kinds.reached) };
  if (modes.isOn("places")) return { kinds, caption: [gettext("Mark a number in every square of a room where it could go.")] };
  if (!board.selected.length) return { kinds, caption: [gettext("Choose a square first, then a number.")] };
  return { kinds, caption: kinds["in-room"]?.length ? [new Surroundings(board.puzzle, game.state.marks, board.cursor).lacking] : [] };
}

/** A lone mark is most likely the first of several. */
const reachOf = (puzzle, fact) => (fact.squares.length > 1 ? reachedFromAll(puzzle, fact) : []);

function showPad({ isNumberFirst, number, game, board, writing, modes }) {
  const largest = board.selected.length && !isNumberFirst ? writing.largest : Infinity;
  const mark = board.selected.length === 1 && !isNumberFirst ? game.markAt(board.cursor) : null;
  keys.forEach((key, index) => {
    key.disabled = index >= largest;
    key.ariaPressed = isNumberFirst ? String(index + 1 === number) : null;
    key.classList.toggle("noted", Boolean(mark && !mark.number && mark[modes.pencil ?? "notes"].includes(index + 1)));
  });
}
