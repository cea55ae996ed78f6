// What a screen reader says of a square, in the messages of solver/words/squares.py.

import { gettext, ngettext } from "./words.js";

export const holeLabel = (square) => gettext("{square}, hole", { square });

/** `slots` has the names of the `square` and its `room`, the room's `size`, and the `number`, `notes` and `places`. */
export function squareLabel(slots, isGiven) {
  const label = withoutPlaces(slots, isGiven);
  return slots.places && !slots.number ? gettext("{label}, place marks {places}", { label, places: slots.places }) : label;
}

function withoutPlaces(slots, isGiven) {
  const { size, number, notes } = slots;
  if (isGiven) {
    return ngettext(
      "{square}, room {room} of {size} square, given {number}",
      "{square}, room {room} of {size} squares, given {number}",
      size,
      slots,
    );
  }
  if (number) {
    return ngettext("{square}, room {room} of {size} square, {number}", "{square}, room {room} of {size} squares, {number}", size, slots);
  }
  if (notes) {
    return ngettext(
      "{square}, room {room} of {size} square, empty, notes {notes}",
      "{square}, room {room} of {size} squares, empty, notes {notes}",
      size,
      slots,
    );
  }
  return ngettext("{square}, room {room} of {size} square, empty", "{square}, room {room} of {size} squares, empty", size, slots);
}

/** For the editor, where a square may have no room yet. */
export function undrawnLabel(square, number, isGiven) {
  if (isGiven) return gettext("{square}, no room yet, given {number}", { square, number });
  if (number) return gettext("{square}, no room yet, {number}", { square, number });
  return gettext("{square}, no room yet, empty", { square });
}
