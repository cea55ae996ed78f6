// Turning a number from the pad or the keyboard into a move on the selected squares.

import { gettext } from "../core/words.js";
import { DigitJoiner } from "../site/keys.js";
import { toast } from "../site/toast.js";

export class Writing {
  #joiner = new DigitJoiner();
  #lastDigitWrote = false;

  /** `onWrite` gets the number, and any pencil that wrote it: "notes" or "places". */
  constructor(game, settings, onWrite) {
    Object.assign(this, { game, settings, onWrite, board: game.board });
  }

  /** The biggest number that fits a selected square. */
  get largest() {
    return Math.max(0, ...this.board.selected.map(this.board.roomSize));
  }

  type(digit, pencil) {
    const { number, joined } = this.#joiner.take(digit, `${this.board.selected} ${pencil}`, this.largest);
    if (joined && this.#lastDigitWrote) this.game.move("undo");
    if (number) this.#lastDigitWrote = this.write(number, pencil);
    else this.erase();
  }

  /** True if that changed the board. With several squares selected, a number can only be meant as a note. */
  write(number, pencil) {
    const free = this.#free();
    const fitting = free.filter((at) => number <= this.board.roomSize(at));
    if (free.length && !fitting.length) {
      toast(gettext("That room has no {number}: it stops at {largest}.", { number, largest: this.largest }));
    }
    if (!fitting.length) return false;
    if (pencil || this.board.selected.length > 1) return this.#toggle(fitting, number, pencil ?? "notes");
    const isNew = this.board.number(fitting[0]) !== number;
    if (isNew) this.enter(fitting[0], number);
    this.onWrite(number);
    return isNew;
  }

  enter(at, number, fields) {
    this.game.move(this.settings.tidy.checked ? "enter-and-tidy" : "enter", { squares: [at], number, ...fields });
  }

  /** The number goes first, which uncovers the notes under it. */
  erase() {
    const free = this.#free();
    if (free.some(this.board.number)) this.game.move("erase", { squares: free });
    else if (free.some((at) => this.game.state.marks[at])) this.game.move("erase-notes", { squares: free });
  }

  #toggle(squares, number, pencil) {
    const empty = squares.filter((at) => !this.board.number(at));
    if (!empty.length) {
      toast(gettext("Erase the number to write notes there."));
      return false;
    }
    const [on, off] = pencil === "places" ? ["place", "unplace"] : ["note", "unnote"];
    this.game.move(empty.every((at) => this.game.markAt(at)[pencil].includes(number)) ? off : on, { squares: empty, number });
    this.onWrite(number, pencil);
    return true;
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
