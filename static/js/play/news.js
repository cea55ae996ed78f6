// What the server last said of a game: read from the HTML that it sent. Also what else a device keeps of one.

import { numbersIn } from "../board/board.js";
import { maskOf } from "../core/grid.js";
import * as storage from "../site/storage.js";

const OF_A_GAME = /^(?:game|progress|zoom|clock|paused|party):(\w+)$/;

/** A reply brings the squares that have changed. The page itself has them all on its board. */
export function readNews(page, squaresRoot = page.querySelector("#game-state template").content) {
  const squares = [...squaresRoot.querySelectorAll(".square.free")].map(({ dataset: { at, number, notes, places = "" } }) => [
    at,
    [Number(number), maskOf(numbersIn(notes)), 0, maskOf(numbersIn(places))],
  ]);
  return { ...JSON.parse(page.getElementById("game-state").dataset.news), heard: Date.now(), squares };
}

/** For the game's card on the offline page. */
export function keepProgress(game, marks) {
  storage.save(`progress:${game}`, Object.keys(marks).filter((at) => marks[at][0]).map(Number));
}

/** Those of which the device keeps anything but moves. */
export const keptGames = () => [...new Set(storage.keysStarting("").flatMap((key) => key.match(OF_A_GAME)?.[1] ?? []))];

export function forgetGame(game) {
  storage.keysStarting("").filter((key) => key.match(OF_A_GAME)?.[1] === game).forEach(storage.forget);
}
