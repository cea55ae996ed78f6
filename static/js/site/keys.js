// Reading the keyboard, whatever its layout.

import { WAYS } from "../core/grid.js";

export const ARROWS = { ArrowUp: WAYS.up, ArrowDown: WAYS.down, ArrowLeft: WAYS.left, ArrowRight: WAYS.right };

const JOIN_WITHIN_MS = 1000;

/** The digit that a key press means, if any, and whether Shift was held to make it a note. */
export function digitOf(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return null;
  const [, area, physical] = event.code.match(/^(Digit|Numpad)(\d)$/) ?? [];
  // AZERTY needs Shift to type a digit at all, so on the top row that Shift means nothing more.
  if (/^\d$/.test(event.key)) return { digit: Number(event.key), shifted: area === "Numpad" && event.shiftKey };
  // The zoom keys are on the digits of some layouts.
  if (!area || ["+", "-"].includes(event.key)) return null;
  if (area === "Digit") return { digit: Number(physical), shifted: event.shiftKey };
  // Windows reports Shift+numpad as a cursor key with no Shift. Without Num Lock, it really is one.
  return event.getModifierState("NumLock") ? { digit: Number(physical), shifted: true } : null;
}

/** The digit of Ctrl or Alt with 1 to 9. Both together are AltGr, and with 0 they reset the browser's zoom. */
export const controlDigitOf = (event) => event.ctrlKey !== event.altKey && !event.metaKey && Number(event.code.match(/^(?:Digit|Numpad)([1-9])$/)?.[1]);

/** The letter typed, so that shortcuts follow the layout. Other alphabets go by the key's place. */
export function letterOf(event) {
  if (/^[a-z]$/i.test(event.key)) return event.key.toLowerCase();
  return /^\p{L}$/u.test(event.key) ? (event.code.match(/^Key([A-Z])$/)?.[1].toLowerCase() ?? "") : "";
}

export function historyKey(event) {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return null;
  return { z: event.shiftKey ? "redo" : "undo", y: "redo" }[letterOf(event)] ?? null;
}

export const isTyping = (event) => event.target.matches("textarea, input:not([type=radio], [type=checkbox])");

/** Joins two quick digits into one number, if they are typed in the same place and it would fit. */
export class DigitJoiner {
  #last = null;

  /** Gives the number, and whether it takes the place of the digit before. */
  take(digit, place, largest) {
    const last = this.#last;
    const now = performance.now();
    const joins = last?.place === place && now - last.time < JOIN_WITHIN_MS && last.digit * 10 + digit <= largest;
    this.#last = joins || !digit ? null : { digit, place, time: now };
    return { number: joins ? last.digit * 10 + digit : digit, joined: joins };
  }
}
