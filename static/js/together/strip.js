// The strip beside a shared board, from templates/together/strip.html: who is there, or the latest news.

import { gettext, listed } from "../core/words.js";
import { shapeIcon } from "./signs.js";

const PASSING_MS = 7000;
const WITH_A_BUTTON_MS = 12_000;

const element = document.getElementById("company");
const [people, line, answer, , spoken] = element.children;

function chip({ name, shape, isHere }) {
  const span = Object.assign(document.createElement("span"), { className: isHere ? "" : "away" });
  span.append(shapeIcon(shape), Object.assign(document.createElement("bdi"), { textContent: name }));
  return span;
}

export class Strip {
  #news = null;
  #timeout = null;

  constructor() {
    answer.addEventListener("click", () => {
      const { act } = this.#news;
      this.tell(null);
      act();
    });
  }

  set isShown(isShown) {
    element.hidden = !isShown;
  }

  showPeople(everybody, aside) {
    const lone = aside ? [Object.assign(document.createElement("bdi"), { className: "lone", textContent: aside })] : [];
    people.replaceChildren(...everybody.map(chip), ...lone);
    const names = listed(everybody.map(({ name, isHere }) => (isHere ? name : gettext("{name} (away)", { name }))));
    people.ariaLabel = [gettext("Solving together: {names}", { names }), aside].filter(Boolean).join(". ");
  }

  /** `news` has its `text`, and may have a `button`, what that does (`act`), and `holds()`. */
  tell(news) {
    const hadFocus = document.activeElement === answer;
    clearTimeout(this.#timeout);
    this.#news = news;
    if (news) this.#timeout = setTimeout(() => this.tell(null), news.button ? WITH_A_BUTTON_MS : PASSING_MS);
    [line.textContent, answer.textContent, answer.hidden] = [news?.text ?? "", news?.button ?? "", !news?.button];
    line.classList.remove("long");
    line.classList.toggle("long", line.scrollHeight > element.clientHeight);
    if (hadFocus && answer.hidden) document.querySelector(".square[tabindex='0']").focus({ preventScroll: true });
  }

  /** For a screen reader alone. */
  say(text) {
    spoken.textContent = text;
  }

  dropWhatNoLongerHolds() {
    if (this.#news?.holds?.() === false) this.tell(null);
  }
}
