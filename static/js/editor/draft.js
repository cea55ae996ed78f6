// The drawing in the editor, with undo, kept in the browser as it changes.

import { randomName } from "../site/requests.js";
import * as storage from "../site/storage.js";
import { Drawing } from "./drawing.js";

const UNDO_DEPTH = 500;
const LETTERS_KEPT = 400_000;

const parse = (json) => new Drawing(JSON.parse(json));

/** As many of the latest as it is reasonable to write out at every edit. */
function latest(drawings) {
  let letters = 0;
  return drawings.toReversed().filter((json) => (letters += json.length) <= LETTERS_KEPT).toReversed();
}

export class Draft {
  #past;
  #future;
  #committed;
  /** What the last edit left among the recent drawings. Undo leaves that there, and the next edit takes its place. */
  #lastEdited = null;

  constructor(blankSize, recent, onChange) {
    Object.assign(this, { recent, onChange });
    this.drawing = new Drawing(storage.loadForTab("draft", blankSize));
    this.drawing.id ||= randomName();
    this.#committed = JSON.stringify(this.drawing);
    storage.saveInTab("draft", this.drawing);
    const { past = [], future = [] } = storage.loadForTab("draft-history", {});
    [this.#past, this.#future] = [past, future];
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** True if another page in this tab has changed the drawing since this one did. */
  get isOutdated() {
    return JSON.stringify(storage.loadForTab("draft", this.drawing)) !== this.#committed;
  }

  /** Makes what has been done to `drawing` one step for Undo. */
  commit() {
    if (JSON.stringify(this.drawing) === this.#committed) return this.onChange(false);
    const earlier = this.#lastEdited?.id === this.drawing.id ? this.#lastEdited : parse(this.#committed);
    this.drawing.isBorrowed = false;
    this.#lastEdited = this.drawing.copy();
    this.recent.update(earlier, this.drawing);
    this.#advance();
  }

  /** Takes back what has been done since the last commit. */
  revert() {
    this.drawing = parse(this.#committed);
  }

  /** Sees that it is among the recent drawings. True if it is work, and is stored. */
  keep() {
    return this.recent.keep(parse(this.#committed));
  }

  /** True if that has put some work aside, and it is stored. */
  replace(drawing) {
    const isPutAside = this.keep() && drawing.content !== this.drawing.content;
    drawing.id ||= randomName();
    this.drawing = drawing;
    this.#lastEdited = null;
    this.recent.keep(drawing);
    this.#advance();
    return isPutAside;
  }

  /** A drawing that was in this tab before, as it was left. */
  find(id) {
    const steps = [...this.#past, ...this.#future.toReversed()];
    const json = steps.findLast((step) => JSON.parse(step).id === id);
    return json ? parse(json) : this.recent.find(id)?.copy();
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  #advance() {
    this.#past = [...this.#past.slice(-UNDO_DEPTH), this.#committed];
    this.#future = [];
    this.#save();
  }

  #travel(from, to) {
    if (!from.length) return;
    to.push(this.#committed);
    this.drawing = parse(from.pop());
    this.#save();
  }

  #save() {
    this.#committed = JSON.stringify(this.drawing);
    storage.saveForTab("draft", this.drawing);
    storage.saveInTab("draft-history", { past: latest(this.#past), future: latest(this.#future) });
    this.onChange(true);
  }
}
