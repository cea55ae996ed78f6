// The other people in a game, and what the page shows and says of them.

import { clash, digest, sweep } from "../core/doings.js";
import { nameOf, without } from "../core/rules.js";
import { gettext, listed } from "../core/words.js";
import * as storage from "../site/storage.js";
import { Signs } from "./signs.js";
import { Strip } from "./strip.js";

const SPOKEN_EVERY_MS = 8000;
const POINTED_MS = 6000;
const CHANGES_A_NUMBER = ["enter", "enter-and-tidy", "erase"];

export class Party {
  /** Null until the server has said, and empty once the player is alone. */
  people = null;
  /** The version up to which it knows who did what. Null once it knows that of the finished board. */
  since = 0;
  #own = null;
  #writers = {};
  #untold = [];
  #unspoken = [];
  #unseeing = new Map();
  #pointings = new Map();
  #former = { name: gettext("A former player"), shape: 0 };
  #shown = {};
  #kept;
  /** The last move of somebody else's that cleared or rewound the board. */
  #swept = null;

  /** `listener` has onSweep(), for when somebody has changed much of the board, and onAlone(). */
  constructor(game, listener) {
    Object.assign(this, { game, listener, board: game.board, signs: new Signs(game.board), strip: new Strip(), toldUpTo: game.lastSeen });
    // So that the board has its signs with no connection.
    this.#kept = storage.load(`party:${game.key}`, {});
    this.#writers = this.#kept.writers ?? {};
    this.strip.isShown = !document.getElementById("company").hidden || Boolean(this.#kept.people);
    this.#notice(game.leftUnsent);
    setInterval(() => this.#unspoken.length && this.strip.say(digest(this.board.puzzle, this.#unspoken.splice(0), this.#nameOf)), SPOKEN_EVERY_MS);
  }

  get others() {
    return this.people?.filter(({ seat }) => seat !== this.#own) ?? [];
  }

  /** Takes an answer of game/together/presence.py, for `update` to show. True if who is in the party has changed. */
  hear({ own, people = [], hasLink, version, isFinished, writers, moves = [] }) {
    const before = this.people;
    const wasInCompany = (before ?? this.#kept.people ?? []).length > 1;
    const knowsThemAll = writers && (isFinished || !this.since);
    if (!own || knowsThemAll) this.#writers = {};
    Object.assign(this.#writers, writers);
    [this.#own, this.people] = [own, people];
    if (isFinished) this.since = null;
    // A restored server has other moves under the same versions.
    else this.since = own && version >= this.since ? version : 0;
    this.#swept = moves.findLast((move) => sweep(this.board.puzzle, move, "")?.lasts) ?? this.#swept;
    this.#keep(Boolean(own) && !isFinished);
    if (!own && wasInCompany && !isFinished) this.listener.onAlone();
    this.#untold.push(...moves.filter((move) => move.version > this.toldUpTo));
    this.toldUpTo = version;
    this.strip.isShown = Boolean(own);
    const roll = (some) => JSON.stringify(some.map(({ seat, name }) => [seat, name]));
    const isChanged = Boolean(before) && roll(before) !== roll(people);
    if (isChanged && own && !this.game.isFinished) this.#tellOfComings(before);
    const aside = people.length === 1 && hasLink && gettext("Nobody else is here yet");
    this.#ifChanged("people", [roll(people), people.map(({ isHere }) => isHere), aside], () => this.strip.showPeople(people, aside));
    this.#ifChanged("selections", this.others, () => this.signs.showSelections(this.others));
    for (const person of this.others) this.#showPointing(person, Boolean(before));
    return isChanged;
  }

  cutOff() {
    this.#shown = {};
    this.signs.showSelections([]);
    this.strip.tell(null);
    this.strip.showPeople([], gettext("No connection. Play on, and you’ll catch up."));
  }

  /** Call it whenever the board may have changed. News waits until the board shows it, with the player's own moves. */
  update() {
    const { outbox, replica, state } = this.game;
    this.#notice(outbox.moves);
    if (!outbox.moves.some((move) => move.saw < this.#untold[0]?.version)) {
      while (this.#untold[0]?.version <= replica.told.version) this.#tell(this.#untold.shift());
    }
    if (!this.#untold.length && !outbox.moves.length && this.people && this.since >= replica.told.version) this.#unseeing.clear();
    this.strip.dropWhatNoLongerHolds();
    this.#offerInTheMenu();
    this.signs.showWriters(state.marks, (at, mark) => this.#writers[`${at} ${mark}`] && this.#person(this.#writers[`${at} ${mark}`]));
  }

  point(at) {
    setTimeout(this.signs.point(this.#person(this.#own).shape, at), POINTED_MS);
    this.strip.say(gettext("You pointed at {square}.", { square: this.board.name(at) }));
  }

  takeBack(move = this.#swept) {
    this.game.move("take-back", { marks: without(this.game.state.marks, move.squares) });
    if (move === this.#swept) this.#swept = null;
    this.update();
  }

  #canTakeBack = ({ squares }) => JSON.stringify(without(this.game.state.marks, squares)) !== JSON.stringify(this.game.state.marks);
  #person = (seat) => (this.people ?? this.#kept.people ?? []).find((person) => person.seat === seat) ?? this.#former;
  #nameOf = (seat) => this.#person(seat).name;

  #notice(moves) {
    for (const move of moves) if (CHANGES_A_NUMBER.includes(move.do)) this.#unseeing.set(nameOf(move), move);
  }

  #keep(isWanted) {
    const [key, kept] = [`party:${this.game.key}`, { people: this.people.map(({ seat, name, shape }) => ({ seat, name, shape })), writers: this.#writers }];
    this.#ifChanged("kept", isWanted && kept, () => (isWanted ? storage.save(key, kept) : storage.forget(key)));
  }

  #ifChanged(what, value, show) {
    if (this.#shown[what] !== (this.#shown[what] = JSON.stringify(value))) show();
  }

  #tell(move) {
    const { game, board } = this;
    const [name, { marks }] = [this.#nameOf(move.seat), game.state];
    const swept = sweep(board.puzzle, move, name);
    if (swept) return this.#tellOfSweep(move, swept);
    const isOwn = (at, number) => this.#writers[`${at} ${number}`] === null;
    const text = clash(board.puzzle, move, name, { marks, isOwn, unseeing: [...this.#unseeing.values()] });
    if (text) this.strip.tell({ text });
    else this.#unspoken.push(move);
  }

  #tellOfSweep(move, { text, lasts }) {
    this.strip.tell({ text, button: gettext("Take it back"), act: () => this.takeBack(move), holds: () => this.#canTakeBack(move) });
    if (lasts) this.listener.onSweep();
  }

  #offerInTheMenu() {
    const move = this.#own && !this.game.isFinished && this.#swept && this.#canTakeBack(this.#swept) && this.#swept;
    const text = move ? sweep(this.board.puzzle, move, this.#nameOf(move.seat)).text : "";
    for (const offer of document.querySelectorAll(".menu .sweep")) [offer.hidden, offer.firstElementChild.textContent] = [!text, text];
  }

  #tellOfComings(before) {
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
