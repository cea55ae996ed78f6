// Answers Check and Hint when the server can't, by filling in the blank messages of templates/play/panel.html.

import { emptySquares, isSolved, MISTAKE, mistakes, nextHint } from "../core/advice.js";
import { cornerOf, roomAt } from "../core/grid.js";
import { rewind } from "../core/rewind.js";
import { gettext, listed, ngettext, someOf } from "../core/words.js";
import * as storage from "../site/storage.js";

/** A slot takes text, or a function that fills it. It stays as it is for `true`, and goes for nothing. */
function filled(name, slots) {
  const part = document.getElementById(`part-${name}`).content.cloneNode(true);
  for (const element of part.querySelectorAll("[data-slot]")) {
    const value = slots[element.dataset.slot];
    if (!value) element.remove();
    else if (typeof value === "string") element.textContent = value;
    else if (value !== true) value(element);
  }
  return part;
}

const drawing = (scene) => (template) => (template.innerHTML = `<svg>${scene}</svg>`);

export class StandIn {
  #path = null;
  #isFetching = false;

  constructor(game, panel, { path, guide }) {
    Object.assign(this, { game, panel, address: path, guide, board: game.board });
  }

  async prepare() {
    if (this.#path || this.#isFetching || this.game.isFinished) return;
    this.#isFetching = true;
    this.#path = await fetch(this.address).then((reply) => (reply.ok ? reply.json() : null)).catch(() => null);
    this.#isFetching = false;
  }

  /** False if it has no answer. */
  answer(endpoint, { stage } = {}) {
    const { game, board } = this;
    if (isSolved(board.puzzle, game.numbers)) return game.move("finish", { marks: game.state.marks });
    const why = (message) => stage === "why" && message?.querySelector("template.why")?.content;
    let said = why(this.panel.element);
    if (!said && this.#path) said = endpoint === "check" ? this.#check(stage) : this.#hint();
    if (said) this.panel.show(why(said) || said);
    return Boolean(said);
  }

  #check(stage) {
    const { state, numbers } = this.game;
    const { wrong, leftOut } = mistakes(this.board.puzzle, state.marks, this.#path.answer);
    if (!wrong.length && !leftOut.length) {
      const count = emptySquares(this.board.puzzle, numbers).length;
      return filled("right", { detail: ngettext("{count} square to go.", "{count} squares to go.", count, { count }) });
    }
    const done = this.game.replica.told.isShared ? [] : state.done; // It lacks other people's edits.
    const [count, { marks, isWhole }] = [wrong.length, rewind({ ...state, done }, this.#path.answer)];
    const back = count && ((button) => Object.assign(button.dataset, { marks: JSON.stringify(marks), whole: isWhole }));
    if (stage === "where") {
      const squares = [...new Set([...wrong, ...leftOut.flatMap(({ at, places }) => (places.length ? places : at))])].toSorted((a, b) => a - b);
      const headline = gettext("Wrong: {squares}.", { squares: someOf(squares.map(this.board.name)) });
      return filled("where", { headline, scene: drawing(this.#framed(squares)), rewind: back, which: !count });
    }
    if (!count) return filled("wrong", { headline: gettext("Your notes or place marks have a mistake.") });
    const detail = isWhole
      ? ngettext("Rewind goes back to before it was written.", "Rewind goes back to before they were written.", count)
      : ngettext("Rewind takes it out, but can’t go back to before it was written.", "Rewind takes them out, but can’t go back to before all were written.", count);
    const headline = ngettext("{count} number is wrong.", "{count} numbers are wrong.", count, { count });
    return filled("wrong", { headline, detail, notes: leftOut.length > 0, rewind: back });
  }

  /** Its first stage, which holds the second. */
  #hint() {
    const hint = nextHint(this.board.puzzle, this.game.state.marks, this.#path);
    if (!hint) return null;
    this.#count(hint);
    const { where, why } = hint.technique === MISTAKE ? this.#mistakeFrames(hint) : hint;
    const [{ technique }, [text, scene, unseen]] = [hint, where];
    const lesson = technique !== MISTAKE && ((details) => this.#nameLesson(details, technique));
    const nudge = filled("nudge", { text, unseen, technique: lesson, scene: drawing(scene) });
    const second = nudge.querySelector("template.why").content;
    const blank = second.querySelector("li");
    blank.replaceWith(...why.map((frame) => this.#frame(blank.cloneNode(true), technique, frame)));
    if (why.length === 1) second.querySelector(".stepper").remove();
    const change = hint.notes ? { notes: JSON.stringify(hint.notes) } : { value: hint.number };
    Object.assign(second.getElementById("panel-next").dataset, { at: hint.at, ...change });
    for (const stage of [nudge, second]) stage.firstElementChild.dataset.square = hint.at;
    return nudge;
  }

  #frame(item, technique, [text, scene]) {
    item.prepend(text);
    if (technique !== MISTAKE) this.#nameLesson(item, technique);
    drawing(scene)(item.querySelector("template"));
    return item;
  }

  #nameLesson(parent, technique) {
    const [name, anchor] = this.#path.lessons[technique];
    Object.assign(parent.querySelector(".lesson"), { textContent: name, href: `${this.guide}${anchor}/` });
  }

  #count({ technique, signature }) {
    const last = `${this.game.key} ${signature}`;
    if (storage.load("last-hint", "") !== last) this.game.move("hinted", { hint: [technique, signature] });
    storage.save("last-hint", last);
  }

  #mistakeFrames({ at, notes }) {
    const { board } = this;
    const room = roomAt(board.puzzle, at);
    const slots = { room: board.name(room[0]), square: board.name(at), number: board.number(at) || this.#path.answer[at] };
    const [where, why] = notes
      ? [
          gettext("First, a mistake: look again at your notes and place marks in the shaded room at {room}.", slots),
          notes[at][3]
            ? gettext("Your place marks for {number} leave out {square}, but nothing rules it out there.", slots)
            : gettext("Your notes at {square} leave out {number}, but nothing rules it out there.", slots),
        ]
      : [
          gettext("First, a mistake: look again at the shaded room at {room}.", slots),
          gettext("The {number} at {square} is not the solution.", slots),
        ];
    const boxes = room.map((each) => `M${this.#corner(each).join(" ")}h100v100h-100z`).join("");
    const unseen = gettext("The room at {room} is made of {squares}.", { ...slots, squares: listed(room.map(board.name)) });
    return { where: [where, `<path class="tint broken" d="${boxes}"/>`, unseen], why: [[why, this.#framed([at])]] };
  }

  #corner = (at) => cornerOf(this.board, at);

  #framed(squares) {
    return squares.map(this.#corner).map(([x, y]) => `<rect class="mistake" x="${x + 8}" y="${y + 8}" width="84" height="84" rx="12"/>`).join("");
  }
}
