// What is on the bench. Its JSON is that of game/setting/drawings.py, with squares in reading order.

import { gettext } from "../core/words.js";
import { Drawing, MAX_ROOM, MAX_SIDE } from "../editor/drawing.js";

const ascending = (a, b) => a - b;

export class Sketch extends Drawing {
  /** `added` holds the places of the rooms that we added, and `marked` those that are to hold givens. */
  constructor({ width, height, rooms = [], added_rooms: addedRooms = [], givens = {}, added_givens: addedGivens = {}, marked = [], holes = [], wishes = {} }) {
    super({ width, height });
    const placesOf = (squares) => squares.map((at) => this.place(at));
    Object.assign(this, { wishes, added: new Set(), marked: new Set(placesOf(marked)), holes: new Set(placesOf(holes)) });
    for (const room of [...rooms, ...addedRooms]) this.drawRoom(placesOf(room));
    this.added = new Set(placesOf(addedRooms.flat()));
    for (const [at, number] of Object.entries({ ...addedGivens, ...givens })) this.setGiven(this.place(Number(at)), number, !(at in givens));
  }

  toJSON() {
    const { width, height, wishes, places } = this;
    const squareOf = new Map(places.map((place, at) => [place, at]));
    const squaresOf = (some) => some.map((place) => squareOf.get(place)).toSorted(ascending);
    const open = places.filter((place) => !this.holes.has(place));
    const rooms = this.rooms().filter((room) => room.length <= MAX_ROOM && room.every((place) => this.drawn.has(place)));
    const roomsOf = (areOurs) => rooms.filter((room) => this.added.has(room[0]) === areOurs).map(squaresOf);
    const givensOf = (areOurs) => {
      const given = open.filter((place) => this.givens[place] && Boolean(this.ours[place]) === areOurs);
      return Object.fromEntries(given.map((place) => [squareOf.get(place), this.givens[place]]));
    };
    const [marked, holes] = [open.filter((place) => this.marked.has(place)), places.filter((place) => this.holes.has(place))].map(squaresOf);
    return { width, height, rooms: roomsOf(false), added_rooms: roomsOf(true), givens: givensOf(false), added_givens: givensOf(true), marked, holes, wishes };
  }

  get hasAdditions() {
    return this.added.size > 0 || Object.keys(this.ours).length > 0;
  }

  get hasOwnGivens() {
    return this.marked.size > 0 || Object.keys(this.givens).some((place) => !this.ours[place]);
  }

  describe(place) {
    const [isMarked, isKept] = [this.marked.has(place), this.added.size && this.drawn.has(place) && !this.added.has(place)];
    const kinds = [isMarked && "marked", isKept && "kept", ...super.describe(place).kinds];
    const words = [isMarked && gettext("in your pattern"), isKept && gettext("your room"), this.ours[place] && gettext("added by Ripple")];
    return { kinds: kinds.filter(Boolean), words: words.filter(Boolean) };
  }

  drawRoom(places) {
    super.drawRoom(places);
    for (const place of places) this.added.delete(place);
  }

  setMarked(place, isMarked) {
    this.marked[isMarked ? "add" : "delete"](place);
  }

  /** Makes its room, and the givens in that, the setter's own. */
  keep(place) {
    for (const each of this.#roomAt(place)) {
      this.added.delete(each);
      delete this.ours[each];
    }
  }

  eraseGiven(place) {
    this.setGiven(place, 0);
    this.marked.delete(place);
  }

  /** With the givens that we put in it. */
  eraseRoom(place) {
    for (const each of this.#roomAt(place)) {
      this.drawn.delete(each);
      if (this.ours[each]) this.setGiven(each, 0);
    }
  }

  /** Whether anything that is drawn lies outside another size. */
  losesWorkAt({ width, height }) {
    const isOutside = (place) => place % MAX_SIDE >= width || place >= MAX_SIDE * height;
    return [...this.drawn, ...this.marked, ...Object.keys(this.givens).map(Number)].some(isOutside);
  }

  /** The squares whose room, given or hole is new since an earlier sketch, without what is left of the rooms that it cut. */
  squaresChangedSince(earlier) {
    const contentOf = (sketch, place) => String([sketch.givens[place], sketch.holes.has(place)]);
    const oldRooms = earlier.rooms().filter((room) => earlier.drawn.has(room[0]));
    const own = this.rooms().filter((room) => this.drawn.has(room[0]) && !this.added.has(room[0]));
    const changed = own.filter((room) => !oldRooms.some((old) => String(old) === String(room)));
    const drawnAnew = changed.filter((room) => !oldRooms.some((old) => room.every((place) => old.includes(place))));
    const inNewRooms = new Set((drawnAnew.length ? drawnAnew : changed).flat());
    return this.places.flatMap((place, at) => (inNewRooms.has(place) || contentOf(this, place) !== contentOf(earlier, place) ? [at] : []));
  }

  #roomAt(place) {
    return (this.drawn.has(place) && this.rooms().find((room) => room.includes(place))) || [];
  }
}

export const parseSketch = (json) => new Sketch(JSON.parse(json));
