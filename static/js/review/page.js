// The review: a replay, and a walk-through for each moment.

import { wakeBoard } from "./boards.js";
import { Player } from "./player.js";
import { Replay } from "./replay.js";

const root = document.getElementById("replay");
const data = document.getElementById("replay-data");
const { board } = wakeBoard(root);
const player = data && new Player(root, new Replay(board, JSON.parse(data.textContent)));

for (const moment of document.querySelectorAll(".moment")) wakeBoard(moment);

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-turn]");
  if (!link) return;
  event.preventDefault();
  player.go(Number(link.dataset.turn));
  root.scrollIntoView();
  player.scrubber.focus({ preventScroll: true });
});
