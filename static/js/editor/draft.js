// The drawing in the editor, with undo, kept in the browser as it changes.

import { randomName } from "../site/requests.js";
import * as storage from "../site/storage.js";
import { Drawing } from "./drawing.js";
import { remember } from "./recent.js";

const UNDO_DEPTH = 500;
const LETTERS_KEPT = 400_000;

/** As many of the latest as it is reasonable to write out at every edit. */
function latest(drawings) {
  let letters = 0;
  return drawings.toReversed().filter((json) => (letters += json.length) <= LETTERS_KEPT).toReversed();
}

export class Draft {
  #past;
  #future;
  #committed;
  #isAsLoaded;

  constructor(blankSize, onChange) {
    this.onChange = onChange;
    this.drawing = new Drawing(storage.loadForTab("draft", blankSize));
    this.#committed = JSON.stringify(this.drawing);
    const { past = [], future = [], isAsLoaded = false } = storage.loadForTab("draft-history", {});
    [this.#past, this.#future, this.#isAsLoaded] = [past, future, isAsLoaded];
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** Makes what has been done to `drawing` one step for Undo. */
  commit({ isAsLoaded = false } = {}) {
    const now = JSON.stringify(this.drawing);
    if (now === this.#committed) return this.onChange(false);
    this.#past = [...this.#past.slice(-UNDO_DEPTH), this.#committed];
    this.#future = [];
    if (!isAsLoaded) remember(this.drawing);
    this.#become(now, isAsLoaded);
  }

  /** Takes back what has been done since the last commit. */
  revert() {
    this.drawing = new Drawing(JSON.parse(this.#committed));
  }

  /** True if that has put aside something that the player drew. */
  replace(drawing) {
    const isPutAside = !this.#isAsLoaded && remember(this.drawing);
    drawing.id ||= randomName();
    this.drawing = drawing;
    this.commit({ isAsLoaded: true });
    return isPutAside;
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  #travel(from, to) {
    if (!from.length) return;
    to.push(this.#committed);
    this.#become(from.pop());
  }

  #become(json, isAsLoaded = false) {
    this.#isAsLoaded = isAsLoaded;
    this.#committed = json;
    this.revert();
    storage.saveForTab("draft", this.drawing);
    storage.saveInTab("draft-history", { past: latest(this.#past), future: latest(this.#future), isAsLoaded });
    this.onChange(true);
  }
}
