// The solver's drawing, kept in the browser as it changes, and among the recent ones.

import { randomName } from "../site/requests.js";
import * as storage from "../site/storage.js";
import { Drawing } from "./drawing.js";
import { Undoable } from "./undo.js";

const parse = (json) => new Drawing(JSON.parse(json));

export class Draft extends Undoable {
  /** What the last edit left among the recent drawings. Undo leaves that there, and the next edit takes its place. */
  #lastEdited = null;

  constructor(blankSize, recent, onChange) {
    const drawing = new Drawing(storage.loadForTab("draft", blankSize));
    drawing.id ||= randomName();
    storage.saveInTab("draft", drawing);
    super(drawing, parse, "draft-history", (isChanged) => {
      if (isChanged) storage.saveForTab("draft", this.drawing);
      onChange(isChanged);
    });
    this.recent = recent;
  }

  /** True if another page in this tab has changed the drawing since this one did. */
  get isOutdated() {
    return JSON.stringify(storage.loadForTab("draft", this.drawing)) !== this.committed;
  }

  commit() {
    if (this.isChanged) {
      const earlier = this.#lastEdited?.id === this.drawing.id ? this.#lastEdited : parse(this.committed);
      this.drawing.isBorrowed = false;
      this.#lastEdited = this.drawing.copy();
      this.recent.update(earlier, this.drawing);
    }
    super.commit();
  }

  /** Sees that it is among the recent drawings. True if it is work, and is stored. */
  keep() {
    return this.recent.keep(parse(this.committed));
  }

  /** True if that has put some work aside, and it is stored. */
  replace(drawing) {
    const isPutAside = this.keep() && drawing.content !== this.drawing.content;
    drawing.id ||= randomName();
    this.drawing = drawing;
    this.#lastEdited = null;
    this.recent.keep(drawing);
    this.advance();
    return isPutAside;
  }

  /** A drawing that was in this tab before, as it was left. */
  find(id) {
    const steps = [...this.past, ...this.future.toReversed()];
    const json = steps.findLast((step) => JSON.parse(step).id === id);
    return json ? parse(json) : this.recent.find(id)?.copy();
  }
}
