// What any page does in the background for a player: send moves that are waiting, and keep the device packed.

import { today } from "../core/dates.js";
import { cookie } from "../site/requests.js";
import * as storage from "../site/storage.js";
import { deliver, gamesWithUnsentMoves, outboxOf } from "./delivery.js";
import { emptyCaches, forgetGames, markOutdated, pack } from "./packing.js";

const LOOK_MS = 15_000;
const FRESH_MS = 10 * 60_000;

const openGame = document.getElementById("sender")?.dataset.game;
let hasPacked = false;
let isBusy = false;

/** What the server chooses a language by. */
const wishedLanguage = () => cookie("ripple_language") || navigator.languages.join();

function isDue(last) {
  if (!last || last.day !== today() || last.language !== wishedLanguage()) return true;
  return !last.time || (!hasPacked && Math.abs(Date.now() - last.time) > FRESH_MS);
}

async function packIfDue() {
  const [last, language] = [storage.load("pack", null), wishedLanguage()];
  if (last?.language && last.language !== language) await markOutdated();
  // A game that the server has not heard of would be left out.
  if (!isDue(last) || [...gamesWithUnsentMoves()].some((game) => outboxOf(game).has("begin"))) return;
  const games = await pack();
  hasPacked = true;
  if (!games) return unpack();
  storage.save("pack", { games, time: Date.now(), day: today(), language });
  await navigator.serviceWorker.register("/service-worker.js");
  // Only an installed app asks, since some browsers would put the question to the player.
  if (matchMedia("(display-mode: standalone)").matches) navigator.storage.persist?.();
}

async function look() {
  if (isBusy || document.hidden || !navigator.onLine) return;
  isBusy = true;
  try {
    const closed = [...gamesWithUnsentMoves()].filter((game) => game !== openGame && outboxOf(game).moves.length);
    await closed.reduce((last, game) => last.then(() => deliver(game)), Promise.resolve());
    if (closed.some((game) => !outboxOf(game).moves.length)) document.dispatchEvent(new Event("ripple:delivered"));
    if (navigator.serviceWorker && !(hasPacked && !storage.load("pack", null))) await navigator.locks.request("ripple:pack", packIfDue);
  } catch {
    // The server is out of reach, or the device is full. The next look tries again.
  }
  isBusy = false;
}

async function unpack() {
  storage.forget("pack");
  storage.forget("standing");
  forgetGames();
  await emptyCaches();
  await (await navigator.serviceWorker?.getRegistration())?.unregister();
}

export function keepUp() {
  addEventListener("online", look);
  document.addEventListener("visibilitychange", look);
  setInterval(look, LOOK_MS);
  look();
}

/** After Delete everything. */
export async function forgetEverything() {
  storage.forgetAll();
  await (navigator.locks?.request("ripple:pack", unpack) ?? unpack());
  document.cookie = "ripple_forget=; path=/; max-age=0";
}
