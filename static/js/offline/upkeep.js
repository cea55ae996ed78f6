// What any page does in the background for a player: send moves that are waiting, and keep the device packed.

import { today } from "../core/dates.js";
import { gettext } from "../core/words.js";
import { forgetGame, keptGames } from "../play/news.js";
import { cookie } from "../site/requests.js";
import * as storage from "../site/storage.js";
import { toast } from "../site/toast.js";
import { deliver, gamesWithUnsentMoves, outboxOf } from "./delivery.js";
import { emptyCaches, markOutdated, pack } from "./packing.js";

const LOOK_MS = 15_000;
const FRESH_MS = 10 * 60_000;
const GAMES_KEPT = 12; // By a device that can't be packed.

const openGame = document.getElementById("sender")?.dataset.game;
// Their moves wait on, and the next page asks again.
const refused = new Set();
let hasPacked = false;
let hasBroughtNews = false;
let isBusy = false;

/** What the server chooses a language by. */
const wishedLanguage = () => cookie("ripple_language") || navigator.languages.join();
const oneByOne = (games, action) => games.reduce((last, game) => last.then(() => action(game)), Promise.resolve());
const isClosed = (game) => game !== openGame && !refused.has(game);

/** Notes the news of moves that were dropped, since this page may be left before it is told. */
export function tellLater(outcome) {
  if (outcome === "deleted" || outcome === "too late") storage.save("dropped", outcome);
}

function tell() {
  const outcome = storage.load("dropped", null);
  storage.forget("dropped");
  if (outcome === "deleted") toast(gettext("Some moves were waiting here for a game that has been deleted. They went with it."));
  else if (outcome) toast(gettext("Some moves were waiting here for a game that was already solved. That solve stands."));
}

async function send(game) {
  const hadMoves = outboxOf(game).moves.length;
  const outcome = await deliver(game);
  if (hadMoves) tellLater(outcome);
  hasBroughtNews ||= outcome === "saved";
  if (outcome === "not-yours" || outcome === "missing") refused.add(game);
  if (outcome === "not-yours" && hadMoves) document.getElementById("moves-waiting")?.removeAttribute("hidden");
}

/** A game's copy goes only once the server has all of it, or has refused it and no move is waiting. */
function letGo(games) {
  return oneByOne(games.filter(isClosed), async (game) => {
    if (outboxOf(game).copy?.head) await send(game);
    if (!outboxOf(game).moves.length) forgetGame(game);
  });
}

function isDue(last) {
  if (!last || last.day !== today() || last.language !== wishedLanguage()) return true;
  return !last.time || (!hasPacked && Math.abs(Date.now() - last.time) > FRESH_MS);
}

async function packIfDue() {
  const [last, language] = [storage.load("pack", null), wishedLanguage()];
  if (last?.language && last.language !== language) await markOutdated();
  // A game that the server has not heard of would be left out.
  if (!isDue(last) || (openGame && outboxOf(openGame).has("begin"))) return;
  const games = await pack();
  await letGo(keptGames().filter((game) => !games?.includes(game)));
  hasPacked = true;
  if (!games) return unpack();
  storage.save("pack", { games, time: Date.now(), day: today(), language });
  await navigator.serviceWorker.register("/service-worker.js");
  // Only an installed app asks, since some browsers would put the question to the player.
  if (matchMedia("(display-mode: standalone)").matches) navigator.storage.persist?.();
}

function keepTheLatest() {
  const heard = new Map(keptGames().map((game) => [game, outboxOf(game).copy?.heard ?? 0]));
  return letGo([...heard.keys()].toSorted((a, b) => heard.get(b) - heard.get(a)).slice(GAMES_KEPT));
}

async function look() {
  if (isBusy || document.hidden || !navigator.onLine) return;
  isBusy = true;
  try {
    await oneByOne(gamesWithUnsentMoves().filter((game) => isClosed(game) && outboxOf(game).moves.length), send);
    if (!navigator.serviceWorker) await keepTheLatest();
    else if (!isStale() && !(hasPacked && !storage.load("pack", null))) await navigator.locks.request("ripple:pack", packIfDue);
  } catch {
    // The server is out of reach, or the device is full. The next look tries again.
  }
  isBusy = false;
  if (isStale()) location.reload();
  else tell();
}

/** Whether this page lists games, or takes the player for a newcomer, and was drawn before the server had them all. */
const isStale = () => hasBroughtNews && Boolean(document.querySelector("[data-lists-games], [data-for-a-newcomer]"));

async function unpack() {
  storage.forget("pack");
  storage.forget("standing");
  await emptyCaches();
  await (await navigator.serviceWorker?.getRegistration())?.unregister();
}

export function keepUp() {
  addEventListener("online", look);
  document.addEventListener("visibilitychange", look);
  setInterval(look, LOOK_MS);
  look();
}

/** `what` is "everything" after Delete everything, and "games" after signing out. Unsent moves outlast that. */
export async function forget(what) {
  if (what === "games") keptGames().filter((game) => !outboxOf(game).moves.length).forEach(forgetGame);
  else storage.forgetAll();
  await (navigator.locks?.request("ripple:pack", unpack) ?? unpack());
  document.cookie = "ripple_forget=; path=/; max-age=0";
}
