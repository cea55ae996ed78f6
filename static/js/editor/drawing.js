// A puzzle as it is being drawn. It may not be a puzzle yet: walls can dangle and rooms be any size.
//
// Places are counted on a sheet of the largest size, so what is drawn outside the present size is kept.

import { WAYS, neighbour } from "../core/grid.js";

export const MAX_SIDE = 60;
export const MAX_ROOM = 30;
export const USUAL_ROOM = 9;
export const SHEET = { width: MAX_SIDE, height: MAX_SIDE };

const placeOf = (row, column) => row * MAX_SIDE + column;

/** The wall between two neighbouring places. */
const wallOf = (a, b) => 2 * Math.min(a, b) + (Math.abs(a - b) === 1 ? 0 : 1);

const keyOf = (places) => places.toSorted((a, b) => a - b).join(" ");

export class Drawing {
  /**
   * `extent` is the largest size so far. `drawn` holds the places whose room was drawn or loaded.
   * `played` holds the player's own numbers and notes, in the words of pzprv3. `ours` holds the givens that we chose.
   * `doubts` holds what was unclear in a picture, until it is set, and `picture` names that picture.
   * The `id` stays with a drawing through its edits. It `isBorrowed` while it is just a sample, or the puzzle of an address.
   */
  constructor({ id = "", picture = "", isBorrowed = false, width, height, extent = [width, height], walls, holes, drawn, givens = {}, played = {}, ours = {}, doubts = {} }) {
    Object.assign(this, { id, picture, isBorrowed, width, height, extent, givens, played, ours, doubts });
    Object.assign(this, { walls: new Set(walls), holes: new Set(holes), drawn: new Set(drawn) });
  }

  /** Reads the tidy pzprv3 that our own server writes. */
  static fromText(text) {
    const words = text.trim().split(/\s+/).slice(2).values();
    const [height, width] = [Number(words.next().value), Number(words.next().value)];
    const drawing = new Drawing({ width, height });
    const read = (rows, columns, take) => block(rows, columns, (place) => take(place, words.next().value));
    read(height, width - 1, (place, word) => word === "1" && drawing.walls.add(wallOf(place, place + 1)));
    read(height - 1, width, (place, word) => word === "1" && drawing.walls.add(wallOf(place, place + MAX_SIDE)));
    read(height, width, (place, word) => {
      if (word === "#") drawing.holes.add(place);
      else if (word !== ".") drawing.givens[place] = Number(word);
    });
    read(height, width, (place, word) => word === "." || (drawing.played[place] = word));
    drawing.drawn = new Set(drawing.places);
    return drawing;
  }

  toJSON() {
    const sorted = (set) => [...set].toSorted((a, b) => a - b);
    return { ...this, walls: sorted(this.walls), holes: sorted(this.holes), drawn: sorted(this.drawn) };
  }

  copy() {
    return new Drawing(structuredClone(this));
  }

  /** The same for two drawings that hold the same, wherever they came from. */
  get content() {
    return JSON.stringify({ ...this.toJSON(), id: undefined, picture: undefined, isBorrowed: undefined });
  }

  /** pzprv3, or nothing while there are no rooms. */
  toText() {
    const { width, height } = this;
    const wall = (step) => (place) => Number(this.walls.has(wallOf(place, place + step)));
    const walls = [...block(height, width - 1, wall(1)), ...block(height - 1, width, wall(MAX_SIDE))];
    const hasHoles = this.places.some((place) => this.holes.has(place));
    const isOneRoom = this.places.every((place) => this.drawn.has(place));
    if (!(walls.flat().includes(1) || hasHoles || isOneRoom)) return "";
    const givens = block(height, width, (place) => (this.holes.has(place) ? "#" : (this.givens[place] ?? ".")));
    const played = block(height, width, (place) => this.played[place] ?? ".");
    return ["pzprv3", "ripple", height, width, ...[...walls, ...givens, ...played].map((row) => row.join(" ")), ""].join("\n");
  }

  /** The place of each square, in reading order. */
  get places() {
    return block(this.height, this.width, (place) => place).flat();
  }

  place(at) {
    return placeOf(Math.floor(at / this.width), at % this.width);
  }

  neighbours(place) {
    const around = Object.values(WAYS).map((way) => neighbour(SHEET, place, way));
    return around.filter((other) => other !== null && other % MAX_SIDE < this.width && other < MAX_SIDE * this.height);
  }

  hasWall(a, b) {
    return this.walls.has(wallOf(a, b));
  }

  setWall(a, b, isThere) {
    this.walls[isThere ? "add" : "delete"](wallOf(a, b));
    delete this.doubts[keyOf([a, b])];
  }

  /** Walls all round these places, and none between them. */
  drawRoom(places) {
    for (const place of places) {
      this.drawn.add(place);
      this.holes.delete(place);
      for (const other of this.neighbours(place)) this.setWall(place, other, !places.includes(other));
    }
  }

  /** A hole only hides its given, so that a second tap takes back the first. */
  setHole(place, isHole) {
    this.holes[isHole ? "add" : "delete"](place);
    delete this.doubts[place];
  }

  setGiven(place, number, isOurs = false) {
    if (number && !this.holes.has(place)) this.givens[place] = number;
    else delete this.givens[place];
    if (isOurs) this.ours[place] = true;
    else delete this.ours[place];
    delete this.doubts[place];
  }

  /** What else is to be shown of a square, as classes, and to be said of it. */
  describe(place) {
    return { kinds: this.ours[place] ? ["ours"] : [], words: [] };
  }

  /** The player's own number. A given or a hole hides it. */
  entry(place) {
    return (!this.givens[place] && !this.holes.has(place) && Number.parseInt(this.played[place], 10)) || 0;
  }

  get entryCount() {
    return this.places.filter((place) => this.entry(place)).length;
  }

  setEntry(place, number) {
    if (number) this.played[place] = String(number);
    else delete this.played[place];
    delete this.doubts[place];
  }

  /** A given or the player's own, or 0. */
  number(place) {
    return (!this.holes.has(place) && this.givens[place]) || this.entry(place);
  }

  setNumber(place, number, isMine) {
    this.setGiven(place, isMine ? 0 : number);
    this.setEntry(place, isMine ? number : 0);
  }

  /** Of the wall between two places, or of one place, with the numbers that it may hold. */
  doubt(places, numbers = []) {
    this.doubts[keyOf(places)] = numbers;
  }

  /** Those within the present size, in reading order. */
  openDoubts() {
    const inSight = new Set(this.places);
    const all = Object.entries(this.doubts).map(([key, numbers]) => ({ key, places: key.split(" ").map(Number), numbers }));
    return all.filter(({ places }) => places.every((place) => inSight.has(place))).toSorted((a, b) => a.places[0] - b.places[0]);
  }

  /** Walls drawn one by one make a room of what they close in, unless it is large enough to be several. */
  settleAround(places) {
    const closed = this.rooms().filter((room) => room.length <= USUAL_ROOM && room.some((place) => places.includes(place)));
    if (this.toText()) for (const place of closed.flat()) this.drawn.add(place);
  }

  /** The patches that are only what is left over between the rooms. One square can be nothing but a room. */
  undrawn() {
    const isRoom = (patch) => patch.length === 1 || (patch.length <= MAX_ROOM && patch.every((place) => this.drawn.has(place)));
    return this.rooms().filter((patch) => !isRoom(patch));
  }

  /** The same for the same puzzle, whatever else is drawn. */
  get puzzleKey() {
    const rooms = this.rooms().map((room) => room.toSorted((a, b) => a - b).map((place) => [place, this.givens[place]]));
    return JSON.stringify([this.width, this.height, rooms]);
  }

  get isBlank() {
    return ![this.walls, this.holes, this.drawn].some((set) => set.size) && !Object.keys({ ...this.givens, ...this.played }).length;
  }

  /** True if the player would miss it. */
  get isWork() {
    return !this.isBlank && !this.isBorrowed;
  }

  /** Rooms that the old edge closed stay closed when the grid grows past it. */
  resize(width, height) {
    const [oldWidth, oldHeight] = this.extent;
    Object.assign(this, { width: oldWidth, height: oldHeight });
    const closed = this.toText() ? this.rooms().filter((room) => room.length <= MAX_ROOM).flat() : [];
    for (const place of closed) {
      if (width > oldWidth && place % MAX_SIDE === oldWidth - 1) this.setWall(place, place + 1, true);
      if (height > oldHeight && Math.floor(place / MAX_SIDE) === oldHeight - 1) this.setWall(place, place + MAX_SIDE, true);
    }
    const hasNoRooms = !this.walls.size && !this.drawn.size;
    this.extent = hasNoRooms ? [width, height] : [Math.max(width, oldWidth), Math.max(height, oldHeight)];
    Object.assign(this, { width, height });
  }

  /** Each walled-in patch of places, its first in reading order first. */
  rooms() {
    const seen = new Set(this.holes);
    const rooms = [];
    for (const start of this.places) {
      if (seen.has(start)) continue;
      const room = [start];
      seen.add(start);
      for (const place of room) {
        const open = this.neighbours(place).filter((other) => !seen.has(other) && !this.hasWall(place, other));
        for (const other of open) seen.add(other);
        room.push(...open);
      }
      rooms.push(room);
    }
    return rooms;
  }
}

function block(rows, columns, each) {
  return Array.from({ length: rows }, (_, row) => Array.from({ length: columns }, (__, column) => each(placeOf(row, column))));
}
