// The end of a game: what the page can say before the server has heard, and a result to share.

import { clock, streak, today } from "../core/dates.js";
import { gettext, ngettext } from "../core/words.js";
import * as storage from "../site/storage.js";

/** The streak and the times go on from what the device was told when it was last packed. */
export function ownFinish(game, { shelf, streakDay }) {
  const message = document.getElementById("part-finish").content.cloneNode(true);
  const { days = [], times = {} } = storage.load("standing", {});
  if (streakDay && !days.includes(streakDay)) storage.save("standing", { days: [...days, streakDay], times });
  const length = streak([...days, streakDay]);
  const figures = [clock(game.timer.elapsed), game.hintsUsed, length];
  message.querySelectorAll("dd").forEach((figure, index) => (figure.textContent = figures[index]));
  if (!length) message.querySelector(".figures > :last-child").remove();
  if (streakDay) message.firstElementChild.dataset.streak = length;
  const [best, usual] = ((!game.replica.told.isShared && times[shelf]) || []).map((ms) => ms !== null && clock(ms));
  const before = best ? gettext("Before this, your best was {best} and your usual {usual}.", { best, usual }) : usual && gettext("Your usual time is {usual}.", { usual });
  if (before) message.querySelector(".aside").prepend(`${before} `);
  message.querySelector(`.tomorrow:not([data-after="${today()}"])`)?.remove();
  if (game.replica.isFinished) message.querySelector(".unsaved").remove();
  return message;
}

/** It tells nothing of the solution. */
function resultOf(finish) {
  const [time, count] = [...finish.querySelectorAll("dd")].map((figure) => figure.textContent);
  const days = Number(finish.dataset.streak);
  const solved = Number(count)
    ? ngettext("Solved in {time}, with {count} hint", "Solved in {time}, with {count} hints", Number(count), { time, count })
    : gettext("Solved in {time}, with no hints", { time });
  const together = finish.querySelector(".finders") && gettext("Solved together!");
  const inARow = days && ngettext("A streak of {days} day", "A streak of {days} days", days, { days });
  const title = `${gettext("Ripple Effect")} · ${document.title.replace(/ · Ripple$/, "")}`;
  const link = !document.querySelector("#share .local-address") && document.getElementById("share-link").value;
  return { title, text: [title, together, solved, finish.dataset.pace, inARow, link].filter(Boolean).join("\n") };
}

export async function shareResult(finish) {
  const { title, text } = resultOf(finish);
  try {
    await navigator.share({ title, text });
  } catch (error) {
    if (["AbortError", "InvalidStateError"].includes(error.name)) return;
    document.getElementById("result-text").value = text;
    document.getElementById("result").showModal();
  }
}
