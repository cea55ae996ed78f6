// The end of a game: what the page can say before the server has heard, and a result to share.

import { clock } from "../core/dates.js";
import { gettext, ngettext } from "../core/words.js";

export function ownFinish(game) {
  const message = document.getElementById("part-finish").content.cloneNode(true);
  const [time, hints] = message.querySelectorAll("dd");
  time.textContent = clock(game.timer.elapsed);
  hints.textContent = game.hintsUsed;
  return message;
}

/** It tells nothing of the solution. */
function resultOf(finish) {
  const [time, count] = [...finish.querySelectorAll("dd")].map((figure) => figure.textContent);
  const days = Number(finish.dataset.streak);
  const solved = Number(count)
    ? ngettext("Solved in {time}, with {count} hint", "Solved in {time}, with {count} hints", Number(count), { time, count })
    : gettext("Solved in {time}, with no hints", { time });
  const streak = days && ngettext("A streak of {days} day", "A streak of {days} days", days, { days });
  return [document.title, solved, streak, document.getElementById("share-link").value].filter(Boolean).join("\n");
}

export async function shareResult(finish) {
  const text = resultOf(finish);
  try {
    await navigator.share({ text });
  } catch (error) {
    if (["AbortError", "InvalidStateError"].includes(error.name)) return;
    document.getElementById("result-text").value = text;
    document.getElementById("result").showModal();
  }
}
