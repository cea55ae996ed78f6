// The page that stands in for the others when the server can't be reached. It was drawn when the device was last
// packed, so what has been played since is filled in from the device's own records.

import { clock, today } from "../core/dates.js";
import { gettext } from "../core/words.js";
import { keptNews } from "../play/news.js";
import { outboxOf } from "./delivery.js";

const WAYS_IN = /^\/(play\/|daily\/|games\/|offline\/)?$/;

function standing(item) {
  const { game, day, spare, finished, elapsed } = item.dataset;
  const [outbox, news] = [outboxOf(game), keptNews(game)];
  return {
    item,
    day,
    isBegun: spare === undefined || news?.version > 0 || outbox.moves.length > 0,
    isFinished: finished !== undefined || Boolean(news?.isFinished) || outbox.has("finish"),
    elapsed: Math.max(Number(elapsed), news?.elapsed ?? 0, outbox.moves.at(-1)?.clock ?? 0),
  };
}

function show() {
  const games = [...document.querySelectorAll("[data-game]")].map(standing);
  const daily = games.find(({ day }) => day === today());
  const fresh = games.find(({ day, isBegun }) => !day && !isBegun);
  for (const game of games) {
    const { item, isBegun, isFinished, elapsed } = game;
    const list = game === daily ? "daily" : game === fresh ? "new" : isBegun ? "own" : "waiting";
    document.querySelector(`#${list} ul`).append(item);
    item.querySelector(".time").textContent = isBegun ? clock(elapsed) : "";
    item.querySelector(".go").textContent = isFinished ? gettext("Solved") : isBegun ? gettext("Resume") : gettext("Play");
  }
  const wish = new URLSearchParams(location.search).get("for");
  const chosen = { daily, new: fresh }[wish];
  if (chosen) return location.replace(chosen.item.querySelector("a").href);
  document.getElementById("needs-server").hidden = WAYS_IN.test(location.pathname) && wish !== "server";
  document.getElementById("pack").classList.add("ready");
}

function tryAgain() {
  if (location.pathname === "/offline/") location.replace("/");
  else location.reload();
}

addEventListener("pageshow", show);
document.addEventListener("visibilitychange", show);
setInterval(() => document.querySelector("#daily li")?.dataset.day < today() && show(), 1000);
addEventListener("online", tryAgain);
document.getElementById("try-again").addEventListener("click", tryAgain);
