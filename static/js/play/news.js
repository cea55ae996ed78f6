// What the server last said of a game: read from the HTML that it sent, and kept for a page from the cache.

import { numbersIn } from "../board/board.js";
import { maskOf } from "../core/grid.js";
import * as storage from "../site/storage.js";

/** A reply brings the squares that have changed. The page itself has them all on its board. */
export function readNews(page = document, squaresRoot = page.querySelector("#game-state template").content) {
  const { version, elapsed, hints, finished, news } = page.getElementById("game-state").dataset;
  const squares = [...squaresRoot.querySelectorAll(".square.free")].map(({ dataset: { at, number, notes, struck = "" } }) => [
    at,
    [Number(number), maskOf(numbersIn(notes)), maskOf(numbersIn(struck))],
  ]);
  const counts = { version: Number(version), elapsed: Number(elapsed), hints: Number(hints) };
  return { ...JSON.parse(news), ...counts, isFinished: finished !== undefined, squares };
}

const isCached = "serviceWorker" in navigator;

export const keptNews = (game) => storage.load(`game:${game}`, null);

/** Another tab may have kept later news, which stands unless the server itself `wentBack`, as after a restore. */
export function keepNews(game, news, wentBack = false) {
  if (isCached && (wentBack || news.version >= (keptNews(game)?.version ?? 0))) storage.save(`game:${game}`, news);
}

/** For the game's card on the offline page. */
export function keepProgress(game, marks) {
  if (isCached) storage.save(`progress:${game}`, Object.keys(marks).filter((at) => marks[at][0]).map(Number));
}
