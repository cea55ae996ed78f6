// What a sighted player takes in at a glance, in words: a square's room, row and column, and what reaches it.

import { ripple, roomAt, squareName, upTo } from "./grid.js";
import { placeMarks, reachedFromAll } from "./notes.js";
import { numbersOn } from "./rules.js";
import { gettext, listed, sentences } from "./words.js";

export class Surroundings {
  constructor(puzzle, marks, at) {
    Object.assign(this, { puzzle, marks, at, numbers: numbersOn(puzzle, marks) });
  }

  get lacking() {
    const room = roomAt(this.puzzle, this.at);
    const numbers = upTo(room.length).filter((number) => room.every((at) => this.numbers[at] !== number));
    return numbers.length ? gettext("This room lacks {numbers}.", { numbers: listed(numbers) }) : gettext("This room has all its numbers.");
  }

  get room() {
    const room = roomAt(this.puzzle, this.at);
    return room.length ? sentences(this.lacking, this.#contents(room)) : gettext("{square} is a hole.", { square: this.#name(this.at) });
  }

  get row() {
    const { width } = this.puzzle;
    return sentences(gettext("This row."), this.#contents(upTo(width).map((column) => this.at - (this.at % width) + column - 1)));
  }

  get column() {
    const { width, height } = this.puzzle;
    return sentences(gettext("This column."), this.#contents(upTo(height).map((row) => (this.at % width) + (row - 1) * width)));
  }

  /** Place marks count, as they do in a hint. */
  get reach() {
    const { puzzle, numbers, at } = this;
    const written = ripple(puzzle, at, Math.max(...numbers)).map((from) => ({ number: numbers[from], squares: [from] }));
    const facts = [...written, ...placeMarks(puzzle, this.marks)].filter((fact) => reachedFromAll(puzzle, fact).includes(at));
    const slots = { square: this.#name(at), numbers: listed(facts.toSorted((a, b) => a.number - b.number).map(this.#numberAt)) };
    return facts.length ? gettext("{square} is reached by {numbers}.", slots) : gettext("No ripple reaches {square}.", slots);
  }

  #name = (at) => squareName(this.puzzle, at);
  #numberAt = ({ number, squares }) => gettext("{number} at {square}", { number, square: listed(squares.map(this.#name), "disjunction") });

  #contents(squares) {
    const filled = squares.filter((at) => this.numbers[at]).map((at) => this.#numberAt({ number: this.numbers[at], squares: [at] }));
    const empty = squares.filter((at) => !this.numbers[at] && roomAt(this.puzzle, at).length).map(this.#name);
    const told = [filled.length && gettext("It has {numbers}.", { numbers: listed(filled) }), empty.length && gettext("Empty: {squares}.", { squares: listed(empty) })];
    return sentences(...told.filter(Boolean));
  }
}
