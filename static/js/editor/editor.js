// The editor of the solver and the bench: its tools, keys, pad and size form, all working on one draft.

import { Board } from "../board/board.js";
import { Viewport } from "../board/viewport.js";
import { neighbour, upTo } from "../core/grid.js";
import { gettext } from "../core/words.js";
import { ARROWS, DigitJoiner, digitOf, historyKey, isTyping, letterOf } from "../site/keys.js";
import { toast } from "../site/toast.js";
import { USUAL_ROOM } from "./drawing.js";
import { paintDrawing } from "./painting.js";

/** A subclass gives it a `draft`, which is an `Undoable`, and says how to `write` a number. */
export class Editor {
  #stroke = null;
  #joiner = new DigitJoiner();

  constructor(root, tools, toolHelp) {
    Object.assign(this, { root, tools, toolHelp });
    this.size = root.querySelector("#size-form");
    this.pad = root.querySelector(".pad");
    this.board = new Board(root.querySelector(".board"), () => this.#showPad());
    this.board.followFocus();
    this.viewport = new Viewport(this.board, root.querySelector(".zoom"), {
      start: (point) => this.#startStroke(this.tool, point),
      enter: (at) => this.#continueStroke("enter", at),
      drag: (point) => this.#continueStroke("drag", point),
      end: () => this.#endStroke(),
      cancel: () => this.#cancelStroke(),
    });
    this.size.addEventListener("change", () => this.#resize());
    this.size.addEventListener("submit", (event) => event.preventDefault());
    root.querySelector(".toolbox").addEventListener("change", () => this.showTool());
    root.addEventListener("click", ({ target }) => this.#click(target.closest("button")?.dataset ?? {}));
    this.pad.addEventListener("mousedown", (event) => event.preventDefault());
    document.addEventListener("keydown", (event) => !root.hidden && this.#press(event) && event.preventDefault());
    document.addEventListener("keyup", (event) => event.key === "Shift" && this.#endStroke());
    this.board.element.addEventListener("focusout", ({ relatedTarget }) => relatedTarget?.dataset.at || this.#endStroke());
  }

  chooseTool(name) {
    this.root.querySelector(`[name=tool][value=${name}]`).checked = true;
    this.showTool();
  }

  get tool() {
    return this.root.querySelector("[name=tool]:checked").value;
  }

  #startStroke(tool, point) {
    this.#endStroke();
    this.board.select([point.at]);
    this.#stroke = { tool, listener: this.tools[tool](this.board, this.draft.drawing) };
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
    this.frame = requestAnimationFrame(() => this.show());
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
    this.show();
  }

  #click({ edit, number }) {
    if (number) this.#write(Number(number));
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
    else if (event.key === "Enter" || event.key === " ") this.#tap(this.tool === "walls" ? "numbers" : this.tool, cursor);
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
    const { cursor } = this.board;
    if (cursor === undefined) toast(gettext("Choose a square first."));
    else this.write(cursor, number);
  }

  #resize() {
    const { width, height } = this.size.elements;
    if (!this.size.checkValidity()) {
      toast(gettext("A side can be from {least} to {most} squares.", { least: width.min, most: width.max }));
      [width.value, height.value] = [this.draft.drawing.width, this.draft.drawing.height];
      return;
    }
    this.draft.drawing.resize(width.valueAsNumber, height.valueAsNumber);
    this.draft.commit();
  }

  /** Gives what `paintDrawing` found wrong. */
  show() {
    const { drawing, past, future } = this.draft;
    const flags = paintDrawing(this.board, drawing);
    this.root.querySelector("[data-edit=undo]").ariaDisabled = !past.length;
    this.root.querySelector("[data-edit=redo]").ariaDisabled = !future.length;
    for (const side of ["width", "height"]) {
      // Not while it is being typed in, unless the drawing has changed under it.
      const input = this.size.elements[side];
      if (input.dataset.shown !== String(drawing[side])) input.value = input.dataset.shown = drawing[side];
    }
    this.#showPad();
    return flags;
  }

  showTool() {
    this.root.querySelector("#tool-help").textContent = this.toolHelp[this.tool];
    const writes = ["numbers", "mine"].includes(this.tool);
    this.viewport.stage.classList.toggle("draws", !writes);
    this.viewport.stage.classList.toggle("reads", writes);
    this.pad.hidden = !writes;
    this.pad.classList.toggle("of-givens", this.tool === "numbers");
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
