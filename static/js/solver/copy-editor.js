// The editor as the solver has it: for copying a puzzle and one's own numbers, with the recent drawings.

import { gettext, ngettext, sentences } from "../core/words.js";
import { Draft } from "../editor/draft.js";
import { Drawing } from "../editor/drawing.js";
import { Editor } from "../editor/editor.js";
import { nameOf } from "../editor/painting.js";
import { RecentList } from "../editor/recent-list.js";
import { RecentDrawings } from "../editor/recent.js";
import { TOOLS, TOOL_HELP } from "../editor/tools.js";
import * as storage from "../site/storage.js";
import { toast } from "../site/toast.js";

export class CopyEditor extends Editor {
  /** `onEdit` is called whenever the drawing changes. */
  constructor(root, onEdit) {
    super(root, TOOLS, TOOL_HELP);
    // Another tab may have gone on from the version that this one still shows.
    const recent = new RecentDrawings(() => this.#showRecent(), () => this.draft.keep());
    this.recentList = new RecentList(recent, (drawing) => this.#reopen(drawing));
    this.draft = new Draft({ width: this.board.width, height: this.board.height }, recent, (changed) => {
      if (changed) onEdit();
      this.show();
      if (changed) this.#showRecent();
    });
    root.querySelector("[data-clears]").addEventListener("click", () => this.open(new Drawing({ width: this.board.width, height: this.board.height })));
    this.show();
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

  write(at, number) {
    if (this.tool !== "mine") this.mend({ givens: [[at, number]], entries: number ? [[at, 0]] : [] });
    else if (this.board.squares[at].matches(".given")) toast(gettext("That is a given. To change it, choose Givens."));
    else this.mend({ entries: [[at, number]] });
  }

  show() {
    const { drawing } = this.draft;
    const flags = this.root.querySelector("#editor-flags");
    const text = sentences(...super.show().slice(0, 3));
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
  }

  showTool() {
    super.showTool();
    storage.saveForTab("tool", this.tool);
  }

  #showRecent() {
    this.recentList.show(this.draft.drawing);
  }

  /** With a new id, since another version of it may be among the steps for Undo. */
  #reopen(drawing) {
    this.open(Object.assign(drawing.copy(), { id: "" }));
    scrollTo(0, 0);
  }
}
