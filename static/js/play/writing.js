// Turning a number from the pad or the keyboard into a move on the selected squares.

import { markOf } from "../board.js";
import { DigitJoiner } from "../keys.js";
import { toast } from "../toast.js";

export class Writing {
  #joiner = new DigitJoiner();

  constructor(game, settings) {
    this.game = game;
    this.board = game.board;
    this.settings = settings;
  }

  /** The biggest number that fits a selected square. */
  get largest() {
    return Math.max(0, ...this.board.selected.map(this.board.roomSize));
  }

  type(digit, asNote) {
    const { number, replaces } = this.#joiner.take(digit, `${this.board.selected} ${asNote}`, this.largest);
    if (replaces && this.#notes(asNote)) this.write(replaces, asNote);
    if (number) this.write(number, asNote);
    else this.erase();
  }

  write(number, asNote) {
    const free = this.#free();
    const fitting = free.filter((at) => number <= this.board.roomSize(at));
    if (!fitting.length) {
      if (free.length) toast(`That room has no ${number}: it stops at ${this.largest}.`);
    } else if (this.#notes(asNote)) {
      this.#toggleNote(fitting, number);
    } else if (this.board.number(fitting[0]) !== number) {
      this.enter(fitting[0], number);
    }
  }

  enter(at, number) {
    this.game.move(this.settings.tidy.checked ? "enter-and-tidy" : "enter", [at], number);
  }

  erase() {
    const free = this.#free();
    // Unsaved moves that we can't predict may have written in a square that looks blank.
    const written = this.game.queue.unsaved.length ? free : free.filter((at) => this.#isWritten(at));
    if (written.length) this.game.move("erase", written);
  }

  clear() {
    this.game.move("clear", [...this.board.squares.keys()].filter((at) => this.board.isFree(at) && this.#isWritten(at)));
  }

  /** With several squares selected, a number can only be meant as a note. */
  #notes(asNote) {
    return asNote || this.board.selected.length > 1;
  }

  #isWritten(at) {
    const { number, notes } = markOf(this.board.squares[at]);
    return number > 0 || notes.length > 0;
  }

  #toggleNote(squares, number) {
    const empty = squares.filter((at) => !this.board.number(at));
    const allHaveIt = empty.every((at) => markOf(this.board.squares[at]).notes.includes(number));
    if (empty.length) this.game.move(allHaveIt ? "unnote" : "note", empty, number);
    else toast("Erase the number to write notes there.");
  }

  #free() {
    if (this.game.isFinished) return [];
    const free = this.board.selected.filter(this.board.isFree);
    if (!this.board.selected.length) toast("Choose a square first.");
    else if (!free.length && this.largest) toast("A given can’t be changed.");
    return free;
  }
}
