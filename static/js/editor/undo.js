// A drawing with its steps for Undo, which outlast a reload of the tab.

import * as storage from "../site/storage.js";

const UNDO_DEPTH = 500;
const LETTERS_KEPT = 400_000;

/** As many of the latest as it is reasonable to write out at every edit. */
function latest(drawings) {
  let letters = 0;
  return drawings.toReversed().filter((json) => (letters += json.length) <= LETTERS_KEPT).toReversed();
}

/** Each step is a drawing's JSON, which `parse` reads. `onChange` is told whether anything did change. */
export class Undoable {
  constructor(drawing, parse, storageKey, onChange) {
    const { past = [], future = [] } = storage.loadForTab(storageKey, {});
    Object.assign(this, { drawing, parse, storageKey, onChange, past, future, committed: JSON.stringify(drawing) });
  }

  get isChanged() {
    return JSON.stringify(this.drawing) !== this.committed;
  }

  /** Makes what has been done to `drawing` one step. */
  commit() {
    if (this.isChanged) return this.advance();
    this.revert();
    this.onChange(false);
  }

  /** Takes back what has been done since the last commit. */
  revert() {
    this.drawing = this.parse(this.committed);
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  advance() {
    this.past = [...this.past.slice(-UNDO_DEPTH), this.committed];
    this.future = [];
    this.#arriveAt(JSON.stringify(this.drawing));
  }

  #travel(from, to) {
    if (!from.length) return;
    to.push(this.committed);
    this.#arriveAt(from.pop());
  }

  #arriveAt(json) {
    this.drawing = this.parse(json);
    this.committed = JSON.stringify(this.drawing);
    storage.saveInTab(this.storageKey, { past: latest(this.past), future: latest(this.future) });
    this.onChange(true);
  }
}
