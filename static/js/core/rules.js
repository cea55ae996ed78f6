// The rules of play: one pure function that applies any move.
// game/moves/rules.py is its twin and describes the data. tests/game/moves/cases.json holds the two equal.
//
// A state is {marks, checkpoint, done, undone, redoable}, and a mark is [number, notes, struck].

import { maskUpTo, possibleNumbers, roomAt } from "./grid.js";

export const BLANK = [0, 0, 0];

export const nameOf = (move) => `${move.sender}:${move.seq}`;
export const markAt = (marks, at) => marks[at] ?? BLANK;
export const numbersOn = (puzzle, marks) => puzzle.givens.map((given, at) => given || markAt(marks, at)[0]);

/** The largest number that can be written here. 0 for a given, a hole, or off the board. */
export const largestAt = (puzzle, at) => (puzzle.givens[at] ? 0 : roomAt(puzzle, at).length);

const isSame = (mark, other) => mark.every((part, index) => part === other[index]);
const each = (bySquare, change) => Object.entries(bySquare).map(([at, value]) => [at, change(value, at)]);

/** Gives the same state if the move does nothing. */
export function apply(puzzle, state, move) {
  if (move.do === "checkpoint") return { ...state, checkpoint: state.marks };
  if (move.do === "undo") return undo(state, move.target);
  if (move.do === "redo") return redo(state, move.target);
  const changed = written(puzzle, state, move).filter(([at, mark]) => !isSame(mark, markAt(state.marks, at)));
  if (!changed.length) return state;
  const squares = Object.fromEntries(changed.map(([at, mark]) => [at, [markAt(state.marks, at), mark]]));
  const done = [...state.done, { name: nameOf(move), do: move.do, squares }];
  return { ...state, marks: overwritten(state.marks, changed), done, redoable: 0 };
}

/** `changed` is a list of squares with their marks. */
export function overwritten(marks, changed) {
  const result = { ...marks };
  for (const [at, mark] of changed) {
    if (isSame(mark, BLANK)) delete result[at];
    else result[at] = mark;
  }
  return result;
}

function undo(state, target) {
  const [edit, done] = taken(state.done, target);
  if (!edit) return state;
  const marks = retraced(state.marks, each(edit.squares, (pair) => pair.toReversed()));
  return { ...state, marks, done, undone: [...state.undone, edit], redoable: state.redoable + 1 };
}

function redo(state, target) {
  const [edit, undone] = taken(state.undone, target);
  if (!edit || !(target || state.redoable)) return state;
  const marks = retraced(state.marks, Object.entries(edit.squares));
  return { ...state, marks, done: [...state.done, edit], undone, redoable: Math.max(0, state.redoable - 1) };
}

function taken(edits, name) {
  const index = edits.findLastIndex((edit) => !name || edit.name === name);
  return [edits[index], edits.toSpliced(index, 1)];
}

/** Only the squares that still stand as the changes expect are touched. */
function retraced(marks, changes) {
  const standing = changes.filter(([at, [from]]) => isSame(markAt(marks, at), from));
  return overwritten(marks, standing.map(([at, [, to]]) => [at, to]));
}

/** The squares that a move may change, with their new marks. */
function written(puzzle, { marks, checkpoint }, { squares = [], number = 0, ...move }) {
  const change = (some, how) => some.map((at) => [at, how(markAt(marks, at))]);
  const free = squares.filter((at) => largestAt(puzzle, at));
  const fitting = free.filter((at) => number >= 1 && number <= largestAt(puzzle, at));
  const entered = change(fitting, (mark) => mark.with(0, number));
  switch (move.do) {
    case "enter":
      return entered;
    case "enter-and-tidy":
      return entered.length ? tidied(puzzle, overwritten(marks, entered)) : [];
    case "note":
    case "unnote":
      return change(fitting, (mark) => noted(mark, 1 << number, move.do === "note"));
    case "erase":
      return change(free, (mark) => mark.with(0, 0));
    case "erase-notes":
      return change(free, (mark) => (mark[0] ? mark : [0, 0, mark[1] | mark[2]]));
    case "mend-notes":
      return move.marks ? mended(puzzle, marks, move.marks) : [];
    case "fill":
      return filled(puzzle, marks);
    case "tidy":
      return tidied(puzzle, marks);
    case "clear":
      return replaced(puzzle, marks, {});
    case "return":
      return checkpoint ? replaced(puzzle, marks, checkpoint) : [];
    case "rewind":
    case "load":
    case "finish":
      return move.marks ? replaced(puzzle, marks, move.marks) : [];
    default:
      return [];
  }
}

function noted(mark, bit, isOn) {
  const [number, notes, struck] = mark;
  if (number || Boolean(notes & bit) === isOn) return mark;
  return [0, notes ^ bit, isOn ? struck & ~bit : struck | bit];
}

/** With the notes of `changes` added, and its strikes made. Other notes stay as they are. */
function mended(puzzle, marks, changes) {
  return replaced(puzzle, {}, changes).map(([at, [, added, removed]]) => {
    const [number, notes, struck] = markAt(marks, at);
    return [at, number ? marks[at] : [0, (notes | added) & ~removed, (struck & ~added) | removed]];
  });
}

function filled(puzzle, marks) {
  return each(possibleNumbers(puzzle, numbersOn(puzzle, marks)), (possible, at) => {
    const [number, notes, struck] = markAt(marks, at);
    return [number, notes | (possible & ~struck), struck];
  });
}

function tidied(puzzle, marks) {
  const possible = possibleNumbers(puzzle, numbersOn(puzzle, marks));
  return each(marks, (mark, at) => (mark[0] ? mark : mark.with(1, mark[1] & possible[at])));
}

/** Blanks, under as much of `board` as fits the puzzle's rooms. */
function replaced(puzzle, marks, board) {
  return each({ ...marks, ...board }, (_, at) => {
    const [number, notes, struck] = markAt(board, at);
    const largest = largestAt(puzzle, at);
    return [number <= largest ? number : 0, notes & maskUpTo(largest), struck & maskUpTo(largest)];
  });
}
