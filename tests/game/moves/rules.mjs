// What test_rules.py asks of the browser's rules.

import { makePuzzle } from "../../../static/js/core/grid.js";
import { rewind } from "../../../static/js/core/rewind.js";
import { apply } from "../../../static/js/core/rules.js";

/** So that a rule which changes its input throws. */
function frozen(value) {
  if (value && typeof value === "object") Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

export function play(description, moves) {
  const puzzle = frozen(makePuzzle(description));
  const start = { marks: {}, checkpoint: null, done: [], undone: [], redoable: 0 };
  return moves.reduce((state, move) => apply(puzzle, frozen(state), move), start);
}

export function rewound(description, moves, answer, forgotten) {
  const state = frozen(play(description, moves));
  return rewind({ ...state, done: state.done.slice(forgotten) }, answer);
}
