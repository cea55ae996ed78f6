// The drawing in the editor, with undo, kept in the browser as it changes.

import * as storage from "../site/storage.js";
import { Drawing } from "./drawing.js";

const UNDO_DEPTH = 500;

export class Draft {
  #past = [];
  #future = [];
  #committed;

  constructor(blankSize, onChange) {
    this.onChange = onChange;
    this.drawing = new Drawing(storage.loadForTab("draft", blankSize));
    this.#committed = JSON.stringify(this.drawing);
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** Makes what has been done to `drawing` one step for Undo. */
  commit() {
    const now = JSON.stringify(this.drawing);
    if (now === this.#committed) return this.onChange(false);
    this.#past = [...this.#past.slice(-UNDO_DEPTH), this.#committed];
    this.#future = [];
    this.#become(now);
  }

  /** Takes back what has been done since the last commit. */
  revert() {
    this.drawing = new Drawing(JSON.parse(this.#committed));
  }

  replace(drawing) {
    this.drawing = drawing;
    this.commit();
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

  #become(json) {
    this.#committed = json;
    this.revert();
    storage.saveForTab("draft", this.drawing);
    this.onChange(true);
  }
}
