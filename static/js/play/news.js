// What the server last said of the game, read from the HTML that it sent.

import { numbersIn } from "../board/board.js";
import { maskOf } from "../core/grid.js";

/** A reply brings the squares that have changed. The page itself has them all on its board. */
export function readNews(squaresRoot = document.querySelector("#game-state template").content) {
  const { version, elapsed, finished, news } = document.getElementById("game-state").dataset;
  const squares = [...squaresRoot.querySelectorAll(".square.free")].map(({ dataset: { at, number, notes, struck = "" } }) => [
    at,
    [Number(number), maskOf(numbersIn(notes)), maskOf(numbersIn(struck))],
  ]);
  return { ...JSON.parse(news), version: Number(version), elapsed: Number(elapsed), isFinished: finished !== undefined, squares };
}
