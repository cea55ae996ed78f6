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
  const link = event.target.closest("[data-move]");
  if (!link) return;
  player.go(Number(link.dataset.move));
  // The link is followed too, so that Back returns to it. That moves the focus, so this must come after.
  setTimeout(() => player.scrubber.focus({ preventScroll: true }));
});
