// The quiet sign that moves are not yet saved. A quick save shows nothing.

import { gettext } from "../core/words.js";

const SHOWN_AFTER_MS = 500;

export function showSaveSign(element, { outbox, courier }) {
  const { moves } = outbox;
  const isLate = moves.length > 0 && Date.now() - moves[0].made > SHOWN_AFTER_MS;
  const isFailing = moves.length > 0 && courier.failures > 0;
  const failing = outbox.isKept ? gettext("Not saved yet") : gettext("Not saved: stay here");
  const text = isFailing ? failing : isLate ? gettext("Saving…") : "";
  element.classList.toggle("failing", isFailing);
  element.dataset.unsaved = moves.length;
  if (element.textContent !== text) element.textContent = text;
}

/** What to add to the news that the server can't be reached. */
export function fateOfMoves(outbox) {
  if (outbox.isKept) return gettext("Your moves are safe on this device, and will be sent.");
  return gettext("This browser’s storage is full or blocked, so keep this page open until your moves are sent.");
}
