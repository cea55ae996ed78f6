// The page that stands in for the others when the server can't be reached. It was drawn when the device was last
// packed, so what has been played since is filled in from the device's own records.

import { clock, streak, today } from "../core/dates.js";
import { gettext, ngettext } from "../core/words.js";
import * as storage from "../site/storage.js";
import { outboxOf } from "./delivery.js";
import { get } from "./fetching.js";

const WAYS_IN = /^\/(play\/|daily\/|games\/|offline\/)?$/;
const LOOK_MS = 10_000;

function standing(item) {
  const { game, day, number, unbegun, finished, elapsed } = item.dataset;
  const outbox = outboxOf(game);
  const news = outbox.copy;
  return {
    item,
    day,
    number: Number(number ?? 0),
    isBegun: unbegun === undefined || news?.version > 0 || outbox.moves.length > 0,
    isFinished: finished !== undefined || Boolean(news?.isFinished) || outbox.has("finish"),
    elapsed: Math.max(Number(elapsed), news?.elapsed ?? 0, outbox.moves.at(-1)?.clock ?? 0, storage.load(`clock:${game}`, 0)),
  };
}

function shade(item) {
  const filled = storage.load(`progress:${item.dataset.game}`, null);
  const picture = item.querySelector(".thumbnail");
  const width = picture.viewBox.baseVal.width / 100;
  const boxes = filled?.map((at) => `M${(at % width) * 100} ${Math.floor(at / width) * 100}h100v100h-100z`);
  if (boxes) picture.querySelector(".filled").setAttribute("d", boxes.join(""));
}

function show() {
  const games = [...document.querySelectorAll("[data-game]")].map(standing);
  const todays = games.filter(({ day }) => day === today());
  const daily = todays.find(({ isFinished }) => isFinished) ?? todays[0];
  const fresh = games.find(({ day, number, isBegun }) => !day && !number && !isBegun);
  for (const game of games.toSorted((a, b) => a.number - b.number)) {
    const { item, isBegun, isFinished, elapsed } = game;
    const list = game.number ? "set" : game === daily ? "daily" : game === fresh ? "new" : isBegun ? "own" : "waiting";
    document.querySelector(`#${list} ul`).append(item);
    shade(item);
    item.querySelector(".time").textContent = isBegun ? clock(elapsed) : "";
    item.querySelector(".go").textContent = isFinished ? gettext("Solved") : isBegun ? gettext("Resume") : gettext("Play");
  }
  const wish = new URLSearchParams(location.search).get("for");
  const chosen = { daily, new: fresh }[wish];
  if (chosen) return location.replace(chosen.item.querySelector("a").href);
  const isKeptSet = location.pathname === document.getElementById("set")?.dataset.address;
  if (isKeptSet) document.querySelector(".lead").after(document.getElementById("set"));
  const isWayIn = WAYS_IN.test(location.pathname) || isKeptSet || (daily && location.pathname === `/daily/${daily.day}/`);
  document.getElementById("needs-server").hidden = isWayIn && wish !== "server";
  const days = streak(storage.load("standing", {}).days ?? []);
  document.querySelector(".streak").textContent = days ? ngettext("A streak of {days} day", "A streak of {days} days", days, { days }) : "";
  document.getElementById("pack").classList.add("ready");
}

function tryAgain() {
  if (location.pathname === "/offline/") location.replace("/");
  else location.reload();
}

async function lookForTheServer() {
  const reply = document.hidden ? null : await get("/healthz").catch(() => null);
  if (reply?.ok && !reply.redirected) tryAgain();
}

addEventListener("pageshow", show);
document.addEventListener("visibilitychange", show);
setInterval(() => document.querySelector("#daily li")?.dataset.day < today() && show(), 1000);
addEventListener("online", lookForTheServer);
setInterval(lookForTheServer, LOOK_MS);
document.getElementById("try-again").addEventListener("click", tryAgain);
