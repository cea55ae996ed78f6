// Turning a number from the pad or the keyboard into a move on the selected squares.

import { gettext } from "../core/words.js";
import { DigitJoiner } from "../site/keys.js";
import { toast } from "../site/toast.js";

export class Writing {
  #joiner = new DigitJoiner();
  #lastDigitWrote = false;

  constructor(game, settings, onNote) {
    this.onNote = onNote;
    this.game = game;
    this.board = game.board;
    this.settings = settings;
  }

  /** The biggest number that fits a selected square. */
  get largest() {
    return Math.max(0, ...this.board.selected.map(this.board.roomSize));
  }

  type(digit, asNote) {
    const { number, joined } = this.#joiner.take(digit, `${this.board.selected} ${asNote}`, this.largest);
    if (joined && this.#lastDigitWrote) this.game.move("undo");
    if (number) this.#lastDigitWrote = this.write(number, asNote);
    else this.erase();
  }

  /** True if that changed the board. With several squares selected, a number can only be meant as a note. */
  write(number, asNote) {
    const free = this.#free();
    const fitting = free.filter((at) => number <= this.board.roomSize(at));
    if (free.length && !fitting.length) {
      toast(gettext("That room has no {number}: it stops at {largest}.", { number, largest: this.largest }));
    }
    if (!fitting.length) return false;
    if (asNote || this.board.selected.length > 1) return this.#toggleNote(fitting, number);
    const isNew = this.board.number(fitting[0]) !== number;
    if (isNew) this.enter(fitting[0], number);
    return isNew;
  }

  enter(at, number) {
    this.game.move(this.settings.tidy.checked ? "enter-and-tidy" : "enter", { squares: [at], number });
  }

  /** The number goes first, which uncovers the notes under it. */
  erase() {
    const free = this.#free();
    if (free.some(this.board.number)) this.game.move("erase", { squares: free });
    else if (free.some((at) => this.game.markAt(at).notes.length)) this.game.move("erase-notes", { squares: free });
  }

  #toggleNote(squares, number) {
    const empty = squares.filter((at) => !this.board.number(at));
    const allHaveIt = empty.every((at) => this.game.markAt(at).notes.includes(number));
    if (empty.length) this.game.move(allHaveIt ? "unnote" : "note", { squares: empty, number });
    else toast(gettext("Erase the number to write notes there."));
    if (empty.length) this.onNote();
    return empty.length > 0;
  }

  #free() {
    if (this.game.isFinished) return [];
    const seen = this.board.selected.filter(this.board.isInView);
    if (this.board.selected.length && !seen.length) {
      this.board.revealCursor();
      toast(gettext("Your square was out of view, so nothing was written. Here it is."));
      return [];
    }
    const free = seen.filter(this.board.isFree);
    if (!this.board.selected.length) toast(gettext("Choose a square first."));
    else if (!free.length && this.largest) toast(gettext("A given can’t be changed."));
    return free;
  }
}
