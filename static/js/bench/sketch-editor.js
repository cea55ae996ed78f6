// The editor as the bench has it. The wishes are part of the sketch, so Undo covers them too.

import { gettext } from "../core/words.js";
import { MAX_ROOM } from "../editor/drawing.js";
import { Editor } from "../editor/editor.js";
import { TOOLS, TOOL_HELP, brush } from "../editor/tools.js";
import { Undoable } from "../editor/undo.js";
import { toast } from "../site/toast.js";
import { parseSketch } from "./sketch.js";

const BENCH_TOOLS = {
  rooms(board, sketch) {
    const stroke = TOOLS.rooms(board, sketch);
    const isTooBig = () => board.element.querySelectorAll(".stroked").length > MAX_ROOM;
    return { ...stroke, end: () => (isTooBig() ? toast(gettext("A room can have up to {most} squares.", { most: MAX_ROOM })) : stroke.end()) };
  },
  pattern: (board, sketch) => brush(sketch, (first) => !sketch.marked.has(first), (place, isMarked) => sketch.setMarked(place, isMarked)),
  numbers: TOOLS.numbers,
  keep: (board, sketch) => brush(sketch, () => true, (place) => sketch.keep(place)),
  erase: (board, sketch) =>
    brush(sketch, (first) => (sketch.givens[first] || sketch.marked.has(first) ? "eraseGiven" : "eraseRoom"), (place, action) => sketch[action](place)),
  holes: TOOLS.holes,
};

const HELP = {
  rooms: gettext("Drag across each room that you want. Ripple can make the rest."),
  pattern: gettext("Tap or drag over the squares that are to hold givens. Ripple chooses their numbers."),
  numbers: gettext("Choose a square, then the given that it must have."),
  keep: gettext("Tap a room that Ripple added, to keep it and its givens when you ask for another."),
  erase: gettext("Tap a given or a square of your pattern to take it away, or any other square for its room."),
  holes: TOOL_HELP.holes,
};

export class SketchEditor extends Editor {
  /** `onEdit` is called whenever the sketch changes. */
  constructor(root, key, onEdit) {
    super(root, BENCH_TOOLS, HELP);
    this.wishes = [...root.querySelectorAll("#wishes select")];
    const sketch = parseSketch(root.dataset.drawing);
    sketch.wishes = { ...this.#chosen, ...sketch.wishes };
    this.draft = new SketchSteps(sketch, parseSketch, `bench-history:${key}`, (isChanged) => {
      this.show();
      if (isChanged) onEdit();
    });
    for (const select of this.wishes) select.addEventListener("change", () => this.wish(this.#chosen));
    this.show();
    this.showTool();
  }

  wish(wishes) {
    Object.assign(this.draft.drawing.wishes, wishes);
    this.draft.commit();
  }

  /** One step for Undo. */
  replace(json) {
    this.draft.drawing = parseSketch(json);
    this.draft.commit();
  }

  write(at, number) {
    this.draft.drawing.setGiven(this.draft.drawing.place(at), number);
    this.draft.commit();
  }

  show() {
    super.show();
    for (const select of this.wishes) select.value = this.draft.drawing.wishes[select.name];
    for (const input of document.querySelectorAll("[name=drawing]")) input.value = this.draft.committed;
  }

  get #chosen() {
    return Object.fromEntries(this.wishes.map(({ name, value }) => [name, value]));
  }
}

/** The wishes follow the sketch. Whoever begins a pattern, for one, means the givens to keep to it. */
class SketchSteps extends Undoable {
  #hasLoweredRoom = false;

  advance() {
    const [before, { marked, wishes, hasOwnGivens }] = [parseSketch(this.committed), this.drawing];
    if (marked.size && !before.marked.size) wishes.givens = "mine";
    else if (before.hasOwnGivens && !hasOwnGivens && wishes.givens === "mine") wishes.givens = "half-turn";
    else if (hasOwnGivens && !before.hasOwnGivens && wishes.givens === "no-givens") wishes.givens = "mine";
    if (wishes.givens !== before.wishes.givens) this.#suitRoomTo(wishes);
    if (before.losesWorkAt(this.drawing)) toast(gettext("Part of your drawing was cut off. Undo brings it back."));
    super.advance();
  }

  #suitRoomTo(wishes) {
    if (this.#hasLoweredRoom && wishes.biggest_room === "5") wishes.biggest_room = "6";
    this.#hasLoweredRoom = wishes.givens === "no-givens" && wishes.biggest_room === "6";
    if (!this.#hasLoweredRoom) return;
    wishes.biggest_room = "5";
    toast(gettext("The biggest room is now 5. With no givens, a 6 takes much longer to find."));
  }
}
