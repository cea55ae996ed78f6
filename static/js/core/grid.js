// Squares, rooms and ripples, as in solver/engine/puzzle.py. A square is its index in reading order.

export const HOLE = -1;

/** Each way is rows down and columns across. */
export const WAYS = { up: [-1, 0], down: [1, 0], left: [0, -1], right: [0, 1] };

export const upTo = (last) => Array.from({ length: last }, (_, index) => index + 1);

/** A set of numbers is a mask, with bit n for the number n. */
export const maskOf = (numbers) => numbers.reduce((mask, number) => mask | (1 << number), 0);
export const numbersOf = (mask) => upTo(32 - Math.clz32(mask >> 1)).filter((number) => mask & (1 << number));
export const maskUpTo = (last) => 2 ** (last + 1) - 2;

export function columnName(column) {
  return (column >= 26 ? columnName(Math.floor(column / 26) - 1) : "") + String.fromCharCode(65 + (column % 26));
}

/** A square's top left corner in a board's SVG, where a square is 100 units. */
export const cornerOf = ({ width }, at) => [100 * (at % width), 100 * Math.floor(at / width)];

export const squareName = ({ width }, at) => columnName(at % width) + (Math.floor(at / width) + 1);

/** Null past the edge. */
export function neighbour({ width, height }, at, [down, across], distance = 1) {
  const row = Math.floor(at / width) + down * distance;
  const column = (at % width) + across * distance;
  return row >= 0 && row < height && column >= 0 && column < width ? row * width + column : null;
}

/** `roomOf` and `givens` have an entry for each square. */
export function makePuzzle({ width, height, roomOf, givens }) {
  const rooms = [];
  roomOf.forEach((room, at) => room === HOLE || (rooms[room] ??= []).push(at));
  return { width, height, roomOf, givens, rooms };
}

export const roomAt = (puzzle, at) => puzzle.rooms[puzzle.roomOf[at]] ?? [];

/** The squares in line that can't repeat `number`. It crosses walls and holes. */
export function ripple(puzzle, at, number) {
  const cross = Object.values(WAYS).flatMap((way) => upTo(number).map((far) => neighbour(puzzle, at, way, far)));
  return cross.filter((other) => other !== null && puzzle.roomOf[other] !== HOLE);
}

/** For each square, the mask of the numbers that the other squares of `numbers` rule out there. */
export function ruledOut(puzzle, numbers) {
  const masks = numbers.map(() => 0);
  numbers.forEach((number, at) => {
    if (!number) return;
    for (const other of [...roomAt(puzzle, at), ...ripple(puzzle, at, number)]) {
      if (other !== at) masks[other] |= 1 << number;
    }
  });
  return masks;
}

/** For each empty square, the mask of the numbers that no room or ripple in sight rules out. */
export function possibleNumbers(puzzle, numbers) {
  return ruledOut(puzzle, numbers).map((out, at) => (numbers[at] ? 0 : maskUpTo(roomAt(puzzle, at).length) & ~out));
}
