// The review: a replay, and a walk-through for each moment.

import { wakeBoard } from "./boards.js";
import { Playback } from "./playback.js";
import { Replay } from "./replay.js";

const root = document.getElementById("replay");
const data = document.getElementById("replay-data");
const { board } = wakeBoard(root);
const playback = data && new Playback(root, new Replay(board, JSON.parse(data.textContent)));

for (const moment of document.querySelectorAll(".moment")) wakeBoard(moment);

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-move]");
  if (!link) return;
  playback.go(Number(link.dataset.move));
  // The link is followed too, so that Back returns to it. That moves the focus, so this must come after.
  setTimeout(() => playback.scrubber.focus({ preventScroll: true }));
});
