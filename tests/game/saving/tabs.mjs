// Tabs for devices.py: the browser's own replicas and outboxes, on storage that a device's tabs share.

import { makePuzzle } from "../../../static/js/core/grid.js";
import { Outbox } from "../../../static/js/core/outbox.js";
import { bringsNews, refusalIn } from "../../../static/js/core/protocol.js";
import { Replica } from "../../../static/js/core/replica.js";
import { nameOf } from "../../../static/js/core/rules.js";

const tabs = new Map();
const devices = new Map();

function storageOf(device) {
  if (!devices.has(device)) devices.set(device, { items: new Map(), isFull: false });
  const store = devices.get(device);
  return {
    load: (key, fallback) => (store.items.has(key) ? JSON.parse(store.items.get(key)) : fallback),
    save: (key, value) => !store.isFull && Boolean(store.items.set(key, JSON.stringify(value))),
    forget: (key) => store.items.delete(key),
    // A browser lists its keys in no particular order.
    keysStarting: (start) => [...store.items.keys()].filter((key) => key.startsWith(start)).toReversed(),
  };
}

/** True if the game is yet to be begun. */
export function open(tab, device, game, puzzle, news) {
  tabs.set(tab, new Replica(makePuzzle(puzzle), new Outbox(storageOf(device), game), tab, news));
  return tabs.get(tab).isUntouched;
}

/** Gives the name of the move, if one was made. */
export function play(tab, fields, now) {
  const replica = tabs.get(tab);
  return replica.play(fields, now) ? nameOf(replica.outbox.moves.at(-1)) : null;
}

export function request(tab, now) {
  const replica = tabs.get(tab);
  replica.catchUp();
  return replica.request(now);
}

/** True to send again at once. */
export function land(tab, sent, status, headers, news) {
  const replica = tabs.get(tab);
  if (bringsNews(status, headers)) return replica.receive(news, sent);
  return replica.outbox.heed(refusalIn(headers));
}

export const marks = (tab) => tabs.get(tab).state.marks;
export const targets = (tab) => tabs.get(tab).targets;
export const isKept = (tab) => tabs.get(tab).outbox.isKept;
export const wasTooLate = (tab) => tabs.get(tab).wasTooLate;
export const waiting = (device) => [...devices.get(device).items.keys()].filter((key) => key.startsWith("move:"));

export function setFull(device, isFull) {
  devices.get(device).isFull = isFull;
}
