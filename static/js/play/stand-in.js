// Answers Check and Hint when the server can't, with the messages of templates/play/panel.html.

import { emptySquares, isSolved, MISTAKE, mistakes, nextHint } from "../core/advice.js";
import { roomAt } from "../core/grid.js";
import { rewind } from "../core/rewind.js";
import { gettext, ngettext } from "../core/words.js";
import * as storage from "../site/storage.js";

const MOST_NAMES = 12;

function element(tag, properties, ...children) {
  const { data = {}, ...rest } = properties;
  const made = Object.assign(document.createElement(tag), rest);
  Object.assign(made.dataset, data);
  made.append(...children.filter(Boolean));
  return made;
}

const part = (name) => document.getElementById(`part-${name}`).content.cloneNode(true);
const line = (text, className = "") => element("p", { className }, text);
const picture = (scene) => element("template", { className: "panel-scene", innerHTML: `<svg>${scene}</svg>` });
const button = (text, data, kind, id = "panel-next") => element("button", { type: "button", className: `button ${kind}`, id, data }, text);

function message(kind, words, buttons = [], scene = null) {
  const parts = [element("div", { className: "words" }, ...words), scene && picture(scene)];
  return element("div", { className: `message ${kind}` }, ...parts, element("div", { className: "actions" }, ...buttons, part("dismiss")));
}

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
    const sent = stage === "why" && this.panel.element.querySelector("template.why")?.content;
    const said = sent || (this.#path && (endpoint === "check" ? this.#check(stage === "where") : this.#hint(stage === "why")));
    if (said) this.panel.show(said);
    return Boolean(said);
  }

  #check(showsWhere) {
    const { state, numbers } = this.game;
    const { wrong, struck } = mistakes(state.marks, this.#path.answer);
    if (!wrong.length && !struck.length) {
      const count = emptySquares(this.board.puzzle, numbers).length;
      const left = ngettext("{count} square to go.", "{count} squares to go.", count, { count });
      return message("right", [line(gettext("No mistakes so far."), "headline"), line(left)]);
    }
    const { marks, isWhole } = rewind(state, this.#path.answer);
    const back = wrong.length && button(gettext("Rewind"), { do: "rewind", marks: JSON.stringify(marks), ...(isWhole && { whole: "" }) }, "changes", "");
    if (showsWhere) {
      const squares = [...wrong, ...struck].toSorted((a, b) => a - b);
      const which = button(gettext("Show which"), { ask: "hint", stage: "why" }, "changes");
      const words = [line(gettext("Wrong: {squares}.", { squares: this.#names(squares) }), "headline")];
      return message("wrong", words, [back || which], this.#framed(squares));
    }
    const count = wrong.length;
    const words = count
      ? [
          line(ngettext("{count} number is wrong.", "{count} numbers are wrong.", count, { count }), "headline"),
          line(
            isWhole
              ? ngettext("Rewind goes back to before it was written.", "Rewind goes back to before they were written.", count)
              : ngettext("Rewind takes it out, but can’t go back to before it was written.", "Rewind takes them out, but can’t go back to before all were written.", count),
          ),
          struck.length && line(gettext("Your notes have a mistake too.")),
        ]
      : [line(gettext("Your notes have a mistake."), "headline")];
    return message("wrong", words, [button(gettext("Show where"), { ask: "check", stage: "where" }, "primary"), back]);
  }

  #hint(showsWhy) {
    const hint = nextHint(this.board.puzzle, this.game.state.marks, this.#path);
    if (!hint) return null;
    if (!(showsWhy && this.panel.hasHint)) this.#count(hint);
    const { where, why } = hint.technique === MISTAKE ? this.#mistakeFrames(hint) : hint;
    if (!showsWhy) {
      const [technique, text, scene] = where;
      const name = element("summary", {}, gettext("Which technique?"));
      const lesson = technique && element("details", { className: "technique" }, name, this.#lesson(technique));
      return message("hint", [line(text), lesson], [button(gettext("Show why"), { ask: "hint", stage: "why" }, "primary")], scene);
    }
    const frames = why.map(([technique, text, scene]) =>
      element("li", { data: { place: "", remove: "" } }, `${text} `, technique && this.#lesson(technique), element("template", { innerHTML: `<svg>${scene}</svg>` })),
    );
    const change = hint.notes ? { notes: JSON.stringify(hint.notes) } : { value: hint.number };
    const apply = button(gettext("Apply"), { do: "apply", at: hint.at, ...change }, "primary changes");
    return message("hint walkthrough", [element("ol", { className: "frames", ariaLive: "polite" }, ...frames)], [why.length > 1 && part("stepper"), apply]);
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
          gettext("First, a mistake: look again at your notes in the shaded room at {room}.", slots),
          gettext("You have struck out the {number} at {square}, but nothing rules it out.", slots),
        ]
      : [
          gettext("First, a mistake: look again at the shaded room at {room}.", slots),
          gettext("The {number} at {square} is not the solution.", slots),
        ];
    const boxes = room.map((each) => `M${this.#corner(each).join(" ")}h100v100h-100z`).join("");
    return { where: [null, where, `<path class="tint broken" d="${boxes}"/>`], why: [[null, why, this.#framed([at])]] };
  }

  #lesson(technique) {
    const [name, anchor] = this.#path.lessons[technique];
    return element("a", { className: "lesson", href: `${this.guide}${anchor}/`, target: "_blank" }, name);
  }

  #names(squares) {
    const names = squares.map(this.board.name);
    if (names.length <= MOST_NAMES + 1) return new Intl.ListFormat(document.documentElement.lang).format(names);
    const count = names.length - MOST_NAMES;
    return ngettext("{items} and {count} more", "{items} and {count} more", count, { items: names.slice(0, MOST_NAMES).join(", "), count });
  }

  #corner = (at) => [at % this.board.width, Math.floor(at / this.board.width)].map((index) => index * 100);

  #framed(squares) {
    return squares.map(this.#corner).map(([x, y]) => `<rect class="mistake" x="${x + 8}" y="${y + 8}" width="84" height="84" rx="12"/>`).join("");
  }
}
