// The rules of play: one pure function that applies any move.
// game/moves/rules.py is its twin and describes the data. tests/game/moves/cases.json holds the two equal.
//
// A state is {marks, checkpoint, done, undone, redoable}, and a mark is [number, notes, struck, places].

import { maskUpTo, possibleNumbers, roomAt } from "./grid.js";

export const BLANK = [0, 0, 0, 0];

export const nameOf = (move) => `${move.sender}:${move.seq}`;
/** A browser may hold marks of releases 1 and 2, with unseen strikes and no places. */
const onABoard = ([number, notes, , places = 0]) => [number, notes, 0, places];
export const markAt = (marks, at) => (marks[at] ? onABoard(marks[at]) : BLANK);
export const numbersOn = (puzzle, marks) => puzzle.givens.map((given, at) => given || markAt(marks, at)[0]);

/** The largest number that can be written here. 0 for a given, a hole, or off the board. */
export const largestAt = (puzzle, at) => (puzzle.givens[at] ? 0 : roomAt(puzzle, at).length);

const isSame = (mark, other) => String(onABoard(mark)) === String(onABoard(other));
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
  const marks = without(state.marks, edit.squares);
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

/** A number that no longer stands as the changes expect is left alone. */
function retraced(marks, changes) {
  const changed = changes.map(([at, pair]) => {
    const [now, from, to] = [markAt(marks, at), ...pair.map(onABoard)];
    const bits = (part) => (now[part] & ~(from[part] ^ to[part])) | (to[part] & ~from[part]);
    return [at, [now[0] === from[0] ? to[0] : now[0], bits(1), 0, bits(3)]];
  });
  return overwritten(marks, changed.filter(([at, mark]) => !isSame(mark, markAt(marks, at))));
}

/** The board with an edit's `squares` taken back. */
export const without = (marks, squares) => retraced(marks, each(squares, (pair) => pair.toReversed()));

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
    case "place":
    case "unplace":
      return change(fitting, (mark) => (mark[0] ? mark : toggled(mark, move.do, 1 << number)));
    case "erase":
      return change(free, (mark) => mark.with(0, 0));
    case "erase-notes":
      return change(free, (mark) => (mark[0] ? mark : BLANK));
    case "mend-notes":
      return move.marks ? mended(puzzle, marks, move.marks) : [];
    case "fill-blanks":
      return filled(puzzle, marks).filter(([at]) => !markAt(marks, at)[1]);
    case "fill":
      return filled(puzzle, marks);
    case "tidy":
      return tidied(puzzle, marks);
    case "clear":
      return replaced(puzzle, marks, {});
    case "return":
      return checkpoint ? replaced(puzzle, marks, checkpoint) : [];
    case "rewind":
    case "take-back":
    case "load":
    case "finish":
      return move.marks ? replaced(puzzle, marks, move.marks) : [];
    default:
      return [];
  }
}

function toggled(mark, what, bit) {
  const part = what.endsWith("place") ? 3 : 1;
  return mark.with(part, what.startsWith("un") ? mark[part] & ~bit : mark[part] | bit);
}

/** With the notes and place marks of `changes` added, and its strikes made. The rest stay. */
function mended(puzzle, marks, changes) {
  return replaced(puzzle, {}, changes).map(([at, change]) => {
    const mark = markAt(marks, at);
    return [at, mark[0] ? mark : within([0, mark[1] | change[1], 0, mark[3] | change[3]], ~changes[at][2])];
  });
}

function filled(puzzle, marks) {
  return each(possibleNumbers(puzzle, numbersOn(puzzle, marks)), (possible, at) => {
    const mark = markAt(marks, at);
    return mark.with(1, mark[1] | possible);
  });
}

function tidied(puzzle, marks) {
  const possible = possibleNumbers(puzzle, numbersOn(puzzle, marks));
  return each(marks, (mark, at) => (mark[0] ? mark : within(mark, possible[at])));
}

/** Blanks, under as much of `board` as fits the puzzle's rooms. */
function replaced(puzzle, marks, board) {
  return each({ ...marks, ...board }, (_, at) => {
    const [mark, largest] = [markAt(board, at), largestAt(puzzle, at)];
    return within(mark, maskUpTo(largest)).with(0, mark[0] <= largest ? mark[0] : 0);
  });
}

const within = ([number, notes, , places], numbers) => [number, notes & numbers, 0, places & numbers];
