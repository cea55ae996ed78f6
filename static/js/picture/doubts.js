// The walls and squares that were unclear in a picture: marked on the board, and asked about one at a time.

import { drawn } from "../board/board.js";
import { gettext, ngettext } from "../core/words.js";
import { UNIT, cornerOf, nameOf } from "../editor/painting.js";
import { ignoreSecondTap } from "../site/taps.js";

const CROP = 2.4 * UNIT;
const MANY = 4;

export class Doubts {
  #card = document.getElementById("doubt");
  #marks = drawn("g", { class: "doubts" });
  #key = null;

  constructor(editor, underlay) {
    Object.assign(this, { editor, underlay });
    const { element } = editor.board;
    element.querySelector(".lines").append(this.#marks);
    element.addEventListener("focusin", ({ target }) => {
      const place = this.#drawing.place(Number(target.dataset.at));
      const doubt = this.#drawing.openDoubts().find(({ places }) => places.includes(place));
      if (doubt) this.show(doubt.key);
    });
  }

  get #drawing() {
    return this.editor.draft.drawing;
  }

  show(key = this.#key) {
    const doubts = this.#drawing.openDoubts();
    const doubt = doubts.find((each) => each.key === key) ?? doubts[0];
    this.#key = doubt?.key;
    this.#card.hidden = !doubt;
    this.#marks.replaceChildren(...doubts.map((each) => markOf(each, each === doubt)));
    if (!doubt) return;
    const [question, answers] = doubt.places.length === 2 ? this.#aboutWall(doubt) : this.#aboutSquare(doubt);
    if (doubts.length >= MANY) answers.push([gettext("Skip all"), () => this.#dropAll(), "quiet"]);
    this.#card.querySelector("#doubt-question").textContent = question;
    this.#card.querySelector("#doubts-left").textContent = ngettext("{count} to check", "{count} to check", doubts.length, { count: doubts.length });
    this.#card.querySelector(".actions").replaceChildren(...answers.map((answer) => this.#button(...answer)));
    this.#showCrop(doubt);
  }

  #aboutWall({ places: [a, b] }) {
    const answer = (label, isThere) => [label, () => this.#setWall(a, b, isThere), isThere === this.#drawing.hasWall(a, b) ? "primary" : ""];
    const question = gettext("Is there a wall between {first} and {second}?", { first: nameOf(a), second: nameOf(b) });
    return [question, [answer(gettext("Wall"), true), answer(gettext("No wall"), false)]];
  }

  #aboutSquare({ places: [place], numbers }) {
    const drawing = this.#drawing;
    const slots = { square: nameOf(place), number: drawing.number(place) };
    const yes = [gettext("Yes"), () => this.#edit(() => drawing.setHole(place, drawing.holes.has(place))), "primary"];
    if (drawing.holes.has(place)) {
      return [gettext("Is {square} a hole?", slots), [yes, [gettext("No"), () => this.#edit(() => drawing.setHole(place, false))]]];
    }
    const isMine = slots.number ? !drawing.givens[place] : drawing.entryCount > 0;
    const write = (number, asMine) => () => this.#edit(() => drawing.setNumber(place, number, asMine));
    const others = numbers.filter((number) => number !== slots.number).map((number) => [number || gettext("Empty"), write(number, isMine)]);
    const another = [gettext("Other"), () => this.#chooseSquare(place, isMine)];
    if (!slots.number) return [gettext("Is {square} empty?", slots), [yes, ...others, another]];
    const question = isMine ? gettext("Did you write {number} at {square}?", slots) : gettext("Is {number} printed at {square}?", slots);
    return [question, [yes, ...others, [isMine ? gettext("Printed") : gettext("Mine"), write(slots.number, !isMine)], another]];
  }

  #setWall(a, b, isThere) {
    this.#edit(() => {
      this.#drawing.setWall(a, b, isThere);
      this.#drawing.settleAround([a, b]);
    });
  }

  #dropAll() {
    this.#edit(() => (this.#drawing.doubts = {}));
  }

  #edit(change) {
    change();
    this.editor.draft.commit();
    ignoreSecondTap();
    (this.#card.hidden ? document.getElementById("next-step") : this.#card.querySelector(".primary")).focus({ preventScroll: true });
  }

  #chooseSquare(place, isMine) {
    this.editor.chooseTool(isMine ? "mine" : "numbers");
    this.editor.board.select([this.#drawing.places.indexOf(place)]);
    this.editor.board.revealCursor();
    this.#card.querySelector(".primary")?.classList.remove("primary");
    this.#card.querySelector("#doubt-question").textContent = gettext("Choose the number for {square} on the pad.", { square: nameOf(place) });
  }

  #button(textContent, onClick, kind = "") {
    const button = Object.assign(document.createElement("button"), { type: "button", className: `button ${kind}`, textContent });
    button.addEventListener("click", onClick);
    return button;
  }

  #showCrop(doubt) {
    const crop = this.#card.querySelector(".crop");
    const { picture } = this.underlay;
    crop.toggleAttribute("hidden", !picture);
    this.#card.querySelector("#picture-gone").hidden = Boolean(picture);
    if (!picture) return;
    const [x, y] = middleOf(doubt);
    crop.setAttribute("viewBox", `${x - CROP / 2} ${y - CROP / 2} ${CROP} ${CROP}`);
    const image = { href: picture.flat, width: this.#drawing.width * UNIT, height: this.#drawing.height * UNIT };
    for (const [name, value] of Object.entries(image)) crop.querySelector("image").setAttribute(name, value);
    crop.querySelector(".doubts").replaceChildren(markOf(doubt, false));
  }
}

function middleOf({ places }) {
  const [first, last] = [places[0], places.at(-1)].map(cornerOf);
  return [0, 1].map((axis) => (first[axis] + last[axis] + UNIT) / 2);
}

/** Round a wall and never along it, so that it neither hides one nor looks like one. */
function markOf(doubt, isAsked) {
  const [x, y] = middleOf(doubt);
  const [a, b] = doubt.places;
  const [width, height] = b === undefined ? [88, 88] : b - a === 1 ? [44, 92] : [92, 44];
  return drawn("rect", { class: isAsked ? "asked" : "", x: x - width / 2, y: y - height / 2, width, height, rx: 22 });
}
