// What other people have done on a shared board, in words. game/together/presence.py sends their moves.

import { squareName } from "./grid.js";
import { markAt } from "./rules.js";
import { gettext, listed, ngettext, sentences } from "./words.js";

const MOST_NAMED = 2;

/** The squares whose number a move changed, with that before and after. */
const numbersIn = ({ squares }) => Object.entries(squares).map(([at, [[before], [after]]]) => ({ at: Number(at), before, after })).filter(({ before, after }) => before !== after);

/** What to say of a move that touches everybody's work, and whether the offer to take it back `lasts`. */
export function sweep(puzzle, move, name) {
  const [number] = numbersIn(move);
  const lasting = {
    clear: gettext("{name} cleared the board.", { name }),
    rewind: gettext("{name} rewound the board.", { name }),
    return: gettext("{name} went back to their checkpoint.", { name }),
  }[move.do];
  const passing = {
    hint: number ? gettext("{name} applied a hint at {square}.", { name, square: squareName(puzzle, number.at) }) : gettext("{name} applied a hint to the notes.", { name }),
    "take-back": gettext("{name} put the board back as it was.", { name }),
    "fill-blanks": gettext("{name} filled in the notes.", { name }),
    tidy: gettext("{name} tidied the notes.", { name }),
    undo: numbersIn(move).length > 1 && gettext("{name} undid a move that changed several numbers.", { name }),
    redo: numbersIn(move).length > 1 && gettext("{name} redid a move that changed several numbers.", { name }),
  }[move.do];
  return lasting || passing ? { text: lasting ?? passing, lasts: Boolean(lasting) } : null;
}

/**
 * What to say if a move met one of the player's own. `isOwn(at, number)` says if the player wrote that, and
 * `unseeing` has their latest moves, which may have been made without sight of it.
 */
export function clash(puzzle, move, name, { marks, isOwn, unseeing }) {
  for (const { at, before, after } of numbersIn(move)) {
    const slots = { name, square: squareName(puzzle, at), before, after, number: markAt(marks, at)[0] };
    const crosses = unseeing.some((own) => own.saw < move.version && own.squares.includes(at) && (own.number ?? 0) !== after);
    if (crosses && slots.number) return gettext("You and {name} both changed {square}. The later number, {number}, stands.", slots);
    if (crosses) return gettext("You and {name} both changed {square}. The later move erased it.", slots);
    if (before && isOwn(at, before)) return after ? gettext("{name} changed your {before} at {square} to {after}.", slots) : gettext("{name} erased your {before} at {square}.", slots);
  }
  return null;
}

/** One short account of several seconds' numbers, for a screen reader. Notes would be too many. */
export function digest(puzzle, moves, nameOf) {
  const written = new Map(moves.flatMap((move) => numbersIn(move).map((change) => [change.at, { ...change, seat: move.seat }])));
  const numbers = [...written.values()];
  if (numbers.length > MOST_NAMED) {
    const [count, names] = [numbers.length, listed([...new Set(numbers.map(({ seat }) => nameOf(seat)))])];
    return ngettext("{count} number changed, by {names}.", "{count} numbers changed, by {names}.", count, { count, names });
  }
  return sentences(
    ...numbers.map(({ at, after: number, seat }) => {
      const slots = { name: nameOf(seat), square: squareName(puzzle, at), number };
      return number ? gettext("{name} wrote {number} at {square}.", slots) : gettext("{name} erased {square}.", slots);
    }),
  );
}
