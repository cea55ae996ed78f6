// What a player's notes and place marks say. solver/engine/notes.py is its twin.

import { numbersOf, possibleNumbers, ripple, roomAt } from "./grid.js";
import { markAt, numbersOn } from "./rules.js";

const has = (mask, number) => Boolean(mask & (1 << number));

/** The squares that a number reaches from every one of its places. */
export function reachedFromAll(puzzle, { number, squares }) {
  const [first, ...others] = squares.map((at) => ripple(puzzle, at, number));
  return first.filter((at) => others.every((reached) => reached.includes(at)));
}

/** For each number that a room lacks and has place marks for: the `number`, and its `squares`. */
export function placeMarks(puzzle, marks) {
  const numbers = numbersOn(puzzle, marks);
  return puzzle.rooms.flatMap((room) => {
    const marked = room.filter((at) => !numbers[at] && marks[at]?.[3]);
    const lacking = numbersOf(marked.reduce((all, at) => all | marks[at][3], 0)).filter((number) => room.every((at) => numbers[at] !== number));
    return lacking.map((number) => ({ number, squares: marked.filter((at) => has(marks[at][3], number)) }));
  });
}

export class Notes {
  constructor(puzzle, marks, answer) {
    const numbers = numbersOn(puzzle, marks);
    Object.assign(this, { puzzle, marks, answer, numbers, possible: possibleNumbers(puzzle, numbers) });
    this.notes = numbers.map((number, at) => (number ? 0 : markAt(marks, at)[1]));
    this.notedRooms = puzzle.rooms.map((room) => room.filter((at) => !numbers[at])).filter((room) => room.every((at) => this.notes[at]));
  }

  /** Each true `number` that the marks leave out of its square, `at`, with its `places` if those are at fault. */
  get leftOut() {
    const { puzzle, answer, notes } = this;
    const begun = notes.reduce((all, mask) => all | mask, 0);
    const inNotes = this.notedRooms.flat().filter((at) => has(begun & ~notes[at], answer[at]));
    const inPlaces = placeMarks(puzzle, this.marks).map(({ number, squares }) => ({ at: roomAt(puzzle, squares[0]).find((at) => answer[at] === number), number, places: squares }));
    const found = [...inNotes.map((at) => ({ at, number: answer[at], places: [] })), ...inPlaces.filter(({ at, places }) => !places.includes(at) && !this.numbers[at])];
    return found.toSorted((a, b) => a.at - b.at);
  }

  /** The first of a run of steps whose removals can't be seen already. */
  firstUntold(steps) {
    const out = this.#ruledOut;
    const shows = ([at, number]) => !has(this.possible[at] & ~out[at], number) || (this.#hasTrueNote(at) && !has(this.notes[at], number));
    return steps.find(({ remove }) => !remove?.every(shows));
  }

  /** The marks that record a step, for the move "mend-notes". */
  writing({ remove, places }) {
    const [changes, follows, out] = [{}, this.numbers.map(() => 0), this.#ruledOut];
    const write = (at, part, mask) => ((changes[at] ??= [0, 0, 0, 0])[part] |= mask);
    for (const [number, all] of places) {
      const { squares } = this.#stillOpen({ number, squares: all });
      if (squares.length < 2) continue;
      this.#follow({ number, squares }, follows);
      for (const at of roomAt(this.puzzle, squares[0])) {
        if (squares.includes(at)) write(at, 3, 1 << number);
        else if (!this.numbers[at] && has(markAt(this.marks, at)[3], number)) write(at, 2, 1 << number);
      }
    }
    for (const [at, number] of remove) out[at] |= 1 << number;
    for (const [at, number] of remove) {
      if (!has(this.possible[at], number) || (!this.notes[at] && has(follows[at], number))) continue;
      write(at, 2, 1 << number);
      if (!this.#hasTrueNote(at)) write(at, 1, this.possible[at] & ~out[at]);
    }
    return changes;
  }

  /** A mask for each square. */
  get #ruledOut() {
    const out = this.numbers.map(() => 0);
    for (const fact of placeMarks(this.puzzle, this.marks)) {
      if (fact.squares.length > 1 && fact.squares.some((at) => this.answer[at] === fact.number)) this.#follow(this.#stillOpen(fact), out);
    }
    for (const at of this.notedRooms.filter((room) => room.every(this.#hasTrueNote)).flat()) out[at] |= ~this.notes[at];
    return out;
  }

  #hasTrueNote = (at) => has(this.notes[at], this.answer[at]);
  #stillOpen = ({ number, squares }) => ({ number, squares: squares.filter((at) => has(this.possible[at], number)) });

  #follow(fact, out) {
    const others = [...reachedFromAll(this.puzzle, fact), ...roomAt(this.puzzle, fact.squares[0])];
    for (const at of others) if (!fact.squares.includes(at)) out[at] |= 1 << fact.number;
  }
}
