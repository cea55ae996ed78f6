// The editor: its tools, keys, pad and size form, all working on one draft.

import { Board } from "../board/board.js";
import { Viewport } from "../board/viewport.js";
import { neighbour, upTo } from "../core/grid.js";
import { gettext, ngettext, sentences } from "../core/words.js";
import { ARROWS, DigitJoiner, digitOf, historyKey, isTyping, letterOf } from "../site/keys.js";
import * as storage from "../site/storage.js";
import { toast } from "../site/toast.js";
import { Draft } from "./draft.js";
import { Drawing, MAX_SIDE, USUAL_ROOM } from "./drawing.js";
import { nameOf, paintDrawing } from "./painting.js";
import { RecentList } from "./recent-list.js";
import { RecentDrawings } from "./recent.js";
import { TOOLS, TOOL_HELP } from "./tools.js";

export class Editor {
  #stroke = null;
  #joiner = new DigitJoiner();

  /** `onEdit` is called whenever the drawing changes. */
  constructor(root, onEdit) {
    this.root = root;
    this.size = root.querySelector("#size-form");
    this.pad = root.querySelector(".pad");
    this.board = new Board(root.querySelector(".board"), () => this.#showPad());
    this.board.followFocus();
    // Another tab may have gone on from the version that this one still shows.
    const recent = new RecentDrawings(() => this.#showRecent(), () => this.draft.keep());
    this.recentList = new RecentList(recent, (drawing) => this.#reopen(drawing));
    this.draft = new Draft({ width: this.board.width, height: this.board.height }, recent, (changed) => {
      if (changed) onEdit();
      this.#show();
      if (changed) this.#showRecent();
    });
    this.viewport = new Viewport(this.board, root.querySelector(".zoom"), {
      start: (point) => this.#startStroke(this.#tool, point),
      enter: (at) => this.#continueStroke("enter", at),
      drag: (point) => this.#continueStroke("drag", point),
      end: () => this.#endStroke(),
      cancel: () => this.#cancelStroke(),
    });
    this.size.addEventListener("change", () => this.#resize());
    this.size.addEventListener("submit", (event) => event.preventDefault());
    root.querySelector(".segments").addEventListener("change", () => this.#showTool());
    root.addEventListener("click", ({ target }) => this.#click(target.closest("button")?.dataset ?? {}));
    this.pad.addEventListener("mousedown", (event) => event.preventDefault());
    document.addEventListener("keydown", (event) => !root.hidden && this.#press(event) && event.preventDefault());
    document.addEventListener("keyup", (event) => event.key === "Shift" && this.#endStroke());
    this.board.element.addEventListener("focusout", ({ relatedTarget }) => relatedTarget?.dataset.at || this.#endStroke());
    this.#show();
    this.draft.keep();
    this.chooseTool(storage.loadForTab("tool", "rooms"));
  }

  /**
   * The draft stays if it is this same puzzle, since it may know more: entries, a stray wall, or rows out of sight.
   * True if some work was put aside.
   */
  load(text, { isPasted }) {
    const loaded = Drawing.fromText(text);
    const hasNumbers = Object.keys(loaded.played).length > 0;
    loaded.isBorrowed = !isPasted && !hasNumbers;
    const { drawing } = this.draft;
    const bringsNumbers = hasNumbers && loaded.toText() !== drawing.toText();
    if (!bringsNumbers && loaded.puzzleKey === drawing.puzzleKey && !drawing.undrawn().length) return false;
    return this.open(loaded);
  }

  /** Goes back to the drawing with this id, unless it was blank. True if some work was put aside. */
  returnTo(id) {
    const drawing = id !== this.draft.drawing.id && this.draft.find(id);
    return Boolean(drawing) && !drawing.isBlank && this.open(drawing);
  }

  /** `walls` has two squares and 1 or 0 for each, and the others a square and its number. It is one step for Undo. */
  mend({ walls = [], givens = [], entries = [], areOurs = false }) {
    const { drawing } = this.draft;
    for (const [a, b, isThere] of walls) drawing.setWall(drawing.place(a), drawing.place(b), isThere);
    for (const [at, number] of givens) drawing.setGiven(drawing.place(at), number, areOurs);
    for (const [at, number] of entries) drawing.setEntry(drawing.place(at), number);
    this.draft.commit();
  }

  /** The givens become the player's numbers, and the other way round. What was in doubt still is. */
  swapNumbers() {
    const { drawing } = this.draft;
    const doubts = { ...drawing.doubts };
    for (const place of drawing.places.filter((each) => drawing.number(each))) {
      drawing.setNumber(place, drawing.number(place), Boolean(drawing.givens[place]));
    }
    drawing.doubts = doubts;
    this.draft.commit();
  }

  /** Takes what is left over between the rooms for rooms too. */
  settle() {
    const { drawing } = this.draft;
    for (const place of drawing.undrawn().flat()) drawing.drawn.add(place);
    this.draft.commit();
  }

  /** A finished drawing opens with a tool that can't harm it, and that lets a finger scroll. */
  open(drawing) {
    const isPutAside = this.draft.replace(drawing);
    this.chooseTool(drawing.undrawn().length ? "rooms" : "mine");
    return isPutAside;
  }

  chooseTool(name) {
    this.root.querySelector(`[name=tool][value=${name}]`).checked = true;
    this.#showTool();
  }

  get #tool() {
    return this.root.querySelector("[name=tool]:checked").value;
  }

  #startStroke(tool, point) {
    this.#endStroke();
    this.board.select([point.at]);
    this.#stroke = { tool, listener: TOOLS[tool](this.board, this.draft.drawing) };
    this.#continueStroke("start", point);
  }

  #continueStroke(kind, value) {
    const { tool, listener } = this.#stroke ?? {};
    if (!listener?.[kind]) return;
    listener[kind](value);
    if (tool !== "rooms") this.#paintSoon();
  }

  #paintSoon() {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.#show());
  }

  #endStroke() {
    const stroke = this.#stroke;
    if (!stroke) return;
    this.#stroke = null;
    stroke.listener.end?.();
    this.draft.commit();
  }

  #cancelStroke() {
    this.#stroke = null;
    this.draft.revert();
    this.#show();
  }

  #click({ edit, number }) {
    const { width, height } = this.draft.drawing;
    if (number) this.#write(Number(number));
    else if (edit === "blank") this.open(new Drawing({ width, height }));
    else if (edit) this.draft[edit]();
  }

  /** False if the key is not ours. */
  #press(event) {
    if (isTyping(event)) return false;
    const { cursor } = this.board;
    const digit = digitOf(event)?.digit;
    if (historyKey(event)) this.draft[historyKey(event)]();
    else if (cursor === undefined) return false;
    else if (digit !== undefined) this.#write(this.#joiner.take(digit, cursor, this.board.roomSize(cursor)).number);
    else if (event.key === "Delete" || event.key === "Backspace") this.#write(0);
    else if (!event.target.matches(".square")) return false;
    else if (ARROWS[event.key]) this.#arrow(event, cursor);
    else if (event.ctrlKey || event.metaKey || event.altKey) return false;
    else if (letterOf(event) === "h" || event.key === "#") this.#tap("holes", cursor);
    else if (event.key === "Enter" || event.key === " ") this.#tap(this.#tool === "walls" ? "numbers" : this.#tool, cursor);
    else return false;
    return true;
  }

  #arrow(event, cursor) {
    const { drawing } = this.draft;
    const other = neighbour(this.board, cursor, ARROWS[event.key]);
    if (event.ctrlKey || event.altKey || event.metaKey) {
      if (other === null) return;
      const sides = [drawing.place(cursor), drawing.place(other)];
      drawing.setWall(...sides, !drawing.hasWall(...sides));
      drawing.settleAround(sides);
      this.draft.commit();
      return;
    }
    if (!event.shiftKey) this.#endStroke();
    else if (!this.#stroke) this.#startStroke("rooms", { at: cursor });
    this.board.moveCursor(event.key);
    this.#continueStroke("enter", this.board.cursor);
  }

  #tap(tool, at) {
    this.#startStroke(tool, { at });
    this.#endStroke();
  }

  #write(number) {
    this.#endStroke();
    const { cursor, squares } = this.board;
    if (cursor === undefined) toast(gettext("Choose a square first."));
    else if (this.#tool !== "mine") this.mend({ givens: [[cursor, number]], entries: number ? [[cursor, 0]] : [] });
    else if (squares[cursor].matches(".given")) toast(gettext("That is a given. To change it, choose Givens."));
    else this.mend({ entries: [[cursor, number]] });
  }

  #resize() {
    const { width, height } = this.size.elements;
    if (!this.size.checkValidity()) {
      toast(ngettext("A side can be from 1 to {most} square.", "A side can be from 1 to {most} squares.", MAX_SIDE, { most: MAX_SIDE }));
      [width.value, height.value] = [this.draft.drawing.width, this.draft.drawing.height];
      return;
    }
    this.draft.drawing.resize(width.valueAsNumber, height.valueAsNumber);
    this.draft.commit();
  }

  #show() {
    const { drawing, canUndo, canRedo } = this.draft;
    const flags = this.root.querySelector("#editor-flags");
    const text = sentences(...paintDrawing(this.board, drawing).slice(0, 3));
    if (flags.textContent !== text) flags.textContent = text;
    flags.hidden = !text;
    this.root.querySelector("[name=drawing]").value = drawing.toText();
    this.root.querySelector("[name=ours]").value = Object.keys(drawing.ours).map((place) => nameOf(Number(place))).join(" ");
    const count = drawing.toText() ? drawing.undrawn().flat().length : 0;
    const left = ngettext("{count} square has no room yet.", "{count} squares have no room yet.", count, { count });
    this.root.querySelector("#undrawn").textContent = count ? left : "";
    // Somebody who is part of the way through is not after the solution.
    const hasEntries = drawing.entryCount > 0;
    this.root.querySelector("#solve").classList.toggle("primary", !hasEntries);
    this.root.querySelector("#next-step").classList.toggle("primary", hasEntries);
    this.root.querySelector("[data-edit=undo]").ariaDisabled = !canUndo;
    this.root.querySelector("[data-edit=redo]").ariaDisabled = !canRedo;
    for (const side of ["width", "height"]) {
      // Not while it is being typed in, unless the drawing has changed under it.
      const input = this.size.elements[side];
      if (input.dataset.shown !== String(drawing[side])) input.value = input.dataset.shown = drawing[side];
    }
    this.#showPad();
  }

  #showTool() {
    this.root.querySelector("#tool-help").textContent = TOOL_HELP[this.#tool];
    const writes = ["numbers", "mine"].includes(this.#tool);
    this.viewport.stage.classList.toggle("draws", !writes);
    this.viewport.stage.classList.toggle("reads", writes);
    this.pad.hidden = !writes;
    this.pad.classList.toggle("of-givens", this.#tool === "numbers");
    storage.saveForTab("tool", this.#tool);
  }

  #showRecent() {
    this.recentList.show(this.draft.drawing);
  }

  /** With a new id, since another version of it may be among the steps for Undo. */
  #reopen(drawing) {
    this.open(Object.assign(drawing.copy(), { id: "" }));
    scrollTo(0, 0);
  }

  /** 1 to 9 and Erase, and more for a room that is drawn and bigger. */
  #showPad() {
    const { cursor, squares } = this.board;
    const size = cursor === undefined || squares[cursor].matches(".undrawn, .hole") ? 0 : this.board.roomSize(cursor);
    const numbers = [...upTo(Math.max(USUAL_ROOM, size)), 0];
    if (this.pad.children.length === numbers.length) return;
    const keys = numbers.map((number) => {
      const key = Object.assign(document.createElement("button"), { type: "button", textContent: number || "×" });
      key.dataset.number = number;
      if (!number) key.ariaLabel = gettext("Erase");
      return key;
    });
    this.pad.replaceChildren(...keys);
  }
}
