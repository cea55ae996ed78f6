// The other people in a game, and what the page shows and says of them.

import { clash, digest, sweep } from "../core/doings.js";
import { nameOf, without } from "../core/rules.js";
import { gettext, listed } from "../core/words.js";
import { toast } from "../site/toast.js";
import { Signs } from "./signs.js";
import { Strip } from "./strip.js";

const SPOKEN_EVERY_MS = 8000;
const POINTED_MS = 6000;
const CHANGES_A_NUMBER = ["enter", "enter-and-tidy", "erase"];

export class Party {
  /** Null until the server has said, and empty once the player is alone. */
  people = null;
  /** The version up to which it knows who did what. */
  since = 0;
  #own = null;
  #writers = {};
  #untold = [];
  #unspoken = [];
  #unseeing = new Map();
  #pointings = new Map();
  #former = { name: gettext("A former player"), shape: 0 };
  #shown = {};

  /** `onSweep` is called when somebody has changed much of the board. */
  constructor(game, onSweep) {
    Object.assign(this, { game, onSweep, board: game.board, signs: new Signs(game.board), strip: new Strip(), toldUpTo: game.lastSeen });
    setInterval(() => this.#unspoken.length && this.strip.say(digest(this.board.puzzle, this.#unspoken.splice(0), this.#nameOf)), SPOKEN_EVERY_MS);
  }

  get others() {
    return this.people?.filter(({ seat }) => seat !== this.#own) ?? [];
  }

  /** Takes an answer of game/together/presence.py. True if who is in the party has changed. */
  hear({ own, people = [], hasLink, version, writers = {}, moves = [] }) {
    const before = this.people;
    // A restored server has other moves under the same versions.
    [this.#own, this.people, this.since] = [own, people, version < this.since || !own ? 0 : version];
    this.#writers = own ? { ...this.#writers, ...writers } : {};
    this.#untold.push(...moves.filter((move) => move.version > this.toldUpTo));
    this.toldUpTo = version;
    this.strip.isShown = Boolean(own);
    const roll = (some) => JSON.stringify(some.map(({ seat, name }) => [seat, name]));
    const isChanged = Boolean(before) && roll(before) !== roll(people);
    if (isChanged && !this.game.isFinished) this.#tellOfComings(before);
    const aside = people.length === 1 && hasLink && gettext("Nobody else is here yet");
    this.#ifChanged("people", [roll(people), people.map(({ isHere }) => isHere), aside], () => this.strip.showPeople(people, aside));
    this.#ifChanged("selections", this.others, () => this.signs.showSelections(this.others));
    for (const person of this.others) this.#showPointing(person, Boolean(before));
    this.update();
    return isChanged;
  }

  cutOff() {
    this.#shown = {};
    this.signs.showSelections([]);
    this.strip.showPeople([], gettext("No connection. Play on, and you’ll catch up."));
  }

  /** Call it whenever the board may have changed. News waits until the board shows it, with the player's own moves. */
  update() {
    const { outbox, replica, state } = this.game;
    for (const move of outbox.moves) if (CHANGES_A_NUMBER.includes(move.do)) this.#unseeing.set(nameOf(move), move);
    if (!outbox.moves.some((move) => move.saw < this.#untold[0]?.version)) {
      while (this.#untold[0]?.version <= replica.told.version) this.#tell(this.#untold.shift());
    }
    if (!this.#untold.length && !outbox.moves.length && this.since >= replica.told.version) this.#unseeing.clear();
    this.strip.dropWhatNoLongerHolds();
    this.signs.showWriters(state.marks, (at, mark) => this.#writers[`${at} ${mark}`] && this.#person(this.#writers[`${at} ${mark}`]));
  }

  point(at) {
    setTimeout(this.signs.point(this.#person(this.#own).shape, at), POINTED_MS);
    this.strip.say(gettext("You pointed at {square}.", { square: this.board.name(at) }));
  }

  #person = (seat) => this.people.find((person) => person.seat === seat) ?? this.#former;
  #nameOf = (seat) => this.#person(seat).name;

  #ifChanged(what, value, show) {
    if (this.#shown[what] !== (this.#shown[what] = JSON.stringify(value))) show();
  }

  #tell(move) {
    const { game, board } = this;
    const [name, { marks }] = [this.#nameOf(move.seat), game.state];
    const swept = sweep(board.puzzle, move, name);
    if (swept) return this.#offerToTakeBack(move, swept);
    const isOwn = (at, number) => this.#writers[`${at} ${number}`] === null;
    const text = clash(board.puzzle, move, name, { marks, isOwn, unseeing: [...this.#unseeing.values()] });
    if (text) this.strip.tell({ text });
    else this.#unspoken.push(move);
  }

  #offerToTakeBack({ squares }, news) {
    const { game } = this;
    const holds = () => JSON.stringify(without(game.state.marks, squares)) !== JSON.stringify(game.state.marks);
    const act = () => game.move("take-back", { marks: without(game.state.marks, squares) });
    this.strip.tell({ ...news, button: gettext("Take it back"), act, holds });
    if (news.lasts) this.onSweep();
  }

  #tellOfComings(before) {
    if (!this.#own) return before.length > 1 && toast(gettext("You are on your own in this game now. The board is as it stood."));
    const missingFrom = (some) => (person) => person.seat !== this.#own && some.every(({ seat }) => seat !== person.seat);
    const [come, gone] = [this.people.filter(missingFrom(before)), before.filter(missingFrom(this.people))].map((some) => listed(some.map(({ name }) => name)));
    if (come) this.strip.tell({ text: gettext("Joined: {names}", { names: come }) });
    else if (gone) this.strip.tell({ text: gettext("Left: {names}", { names: gone }) });
  }

  #showPointing({ seat, name, shape, pointed }, isNews) {
    const [at, when] = pointed ?? [];
    const last = this.#pointings.get(seat);
    this.#pointings.set(seat, when);
    if (!isNews || when === last || !this.board.squares[at]) return;
    setTimeout(this.signs.point(shape, at), POINTED_MS);
    this.strip.tell({ text: gettext("{name} points at {square}.", { name, square: this.board.name(at) }), button: gettext("Go there"), act: () => this.board.goTo(at) });
  }
}
