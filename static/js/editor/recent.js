// The drawings that this browser keeps. None makes way for another: only the player removes one.
//
// Each version is stored under a key of its own and never rewritten, so no tab can write over another's.

import { randomName } from "../site/requests.js";
import * as storage from "../site/storage.js";
import { Drawing } from "./drawing.js";

const PREFIX = "drawing:";
// Release 2 kept them all in one list.
const OLD_LIST = "recent-drawings";
// The rest of the browser's storage is for moves that wait to be sent.
const MOST_LETTERS = 1_000_000;

function entryOf({ key, time, drawing: fields }, state) {
  const drawing = new Drawing(fields).copy();
  return { key, time, drawing, content: drawing.content, state };
}

export class RecentDrawings {
  /** By key. The `state` of each is "stored", or else "waiting" for room or "removed", which last as long as this page. */
  #entries = new Map();

  /** `onChange` hears of each change to `entries`, and `onOtherTab` that another tab has stored a drawing. */
  constructor(onChange, onOtherTab) {
    this.onChange = onChange;
    storage.watch(PREFIX, onOtherTab);
    addEventListener("beforeunload", (event) => this.lacksRoom && event.preventDefault());
  }

  /** The newest first. */
  get entries() {
    return [...this.#entries.values()].toSorted((a, b) => b.time - a.time);
  }

  get lacksRoom() {
    return this.#inState("waiting").length > 0;
  }

  /** The newest with this id, if there is one. */
  find(id) {
    return this.entries.find(({ drawing }) => drawing.id === id)?.drawing;
  }

  /** Adds it, unless the same is here already. True if it is now stored. */
  keep(drawing) {
    this.#read();
    const entry = drawing.isWork && (this.#holding(drawing) ?? this.#add(drawing));
    this.#storeWaiting();
    this.onChange();
    return entry?.state === "stored";
  }

  /** Adds it in place of an `earlier` version. If there is no room for it, that one stays. */
  update(earlier, drawing) {
    this.#read();
    const old = this.#holding(earlier);
    if (old) this.#drop(old);
    const fits = !drawing.isWork || this.#store(this.#add(drawing));
    if (!fits && old?.state === "stored") this.#add(old.drawing, old.time);
    this.#storeWaiting();
    this.onChange();
  }

  /** Removes it, or puts it back. */
  toggle(entry) {
    this.#read();
    this.#drop(entry);
    entry.state = entry.state === "removed" ? "waiting" : "removed";
    this.#entries.set(entry.key, entry);
    this.#storeWaiting();
    this.onChange();
  }

  #inState(wanted) {
    return this.entries.filter(({ state }) => state === wanted);
  }

  #holding({ content }) {
    return this.entries.find((entry) => entry.state !== "removed" && entry.content === content);
  }

  #add(drawing, time = Date.now()) {
    const entry = entryOf({ key: randomName(), time, drawing }, "waiting");
    this.#entries.set(entry.key, entry);
    return entry;
  }

  /** Catches up with other tabs. */
  #read() {
    const old = new Map(storage.load(OLD_LIST, []).map((each) => [each.key, each]));
    const keys = new Set([...old.keys(), ...storage.keysStarting(PREFIX).map((key) => key.slice(PREFIX.length))]);
    for (const { key } of this.#inState("stored")) if (!keys.has(key)) this.#entries.delete(key);
    for (const key of keys) {
      const found = !this.#entries.has(key) && (old.get(key) ?? storage.load(PREFIX + key, null));
      if (found) this.#entries.set(key, entryOf(found, "stored"));
    }
  }

  /** False if there is no room. */
  #store(entry) {
    const { key, time, drawing } = entry;
    const letters = [entry, ...this.#inState("stored")].reduce((sum, { content }) => sum + content.length, 0);
    const fits = letters <= MOST_LETTERS && storage.save(PREFIX + key, { key, time, drawing });
    if (fits) entry.state = "stored";
    return fits;
  }

  #storeWaiting() {
    for (const entry of this.#inState("waiting")) this.#store(entry);
  }

  #drop({ key }) {
    this.#entries.delete(key);
    storage.forget(PREFIX + key);
    const old = storage.load(OLD_LIST, []);
    if (old.length) storage.save(OLD_LIST, old.filter((each) => each.key !== key));
  }
}
