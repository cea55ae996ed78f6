// Saving a sketch. It waits in the browser until the server has it. game/setting/drafts.py is the other end.

import { post, randomName, succeeded } from "../site/requests.js";
import * as storage from "../site/storage.js";

const [TIMEOUT_MS, RETRY_MS] = [8000, 5000];

const pageOf = (stamp) => stamp.split(":")[0];

/** Gives the key that it was saved under, or nothing. */
async function send(name, { key, ...save }) {
  const xhr = await post(`/set/${key}/save/`, { ...save, press: pageOf(save.stamp) }, TIMEOUT_MS);
  if (!succeeded(xhr)) return null;
  if (storage.load(name, save).stamp === save.stamp) storage.forget(name);
  return xhr.responseText;
}

/** Sends what other pages left waiting, and gives the key that each draft is now under. */
export async function sendWaiting() {
  const keys = new Map();
  const sendOne = async (name, save = storage.load(name, null)) => save && keys.set(save.key, await send(name, save));
  await storage.keysStarting("sketch:").reduce((last, name) => last.then(() => sendOne(name)), Promise.resolve());
  return keys;
}

export class Saver {
  #page = randomName();
  #count = 0;
  #waiting = null;
  #isBusy = false;

  /** `tell` hears "saving", "saved", "copied" if the draft had changed elsewhere, "waiting" or "unkept". */
  constructor(key, base, tell) {
    Object.assign(this, { key, base, tell });
    addEventListener("online", () => this.#flush());
  }

  save(drawing) {
    this.#count += 1;
    this.#waiting = { key: this.key, drawing, stamp: `${this.#page}:${this.#count}`, base: this.base };
    this.isKept = storage.save(`sketch:${this.#page}`, this.#waiting);
    this.#flush();
  }

  async #flush() {
    const save = this.#waiting;
    if (!save || this.#isBusy) return;
    this.#isBusy = true;
    this.tell("saving");
    const key = await send(`sketch:${this.#page}`, save);
    this.#isBusy = false;
    if (!key) {
      this.tell(this.isKept ? "waiting" : "unkept");
      clearTimeout(this.retry);
      this.retry = setTimeout(() => this.#flush(), RETRY_MS);
      return;
    }
    const isCopy = key !== this.key;
    Object.assign(this, { key, base: save.stamp });
    if (this.#waiting === save) this.#waiting = null;
    this.tell(isCopy ? "copied" : "saved");
    this.#flush();
  }
}
