// The strip beside a shared board, from templates/together/strip.html: who is there, or the latest news.

import { gettext, listed } from "../core/words.js";
import { shapeIcon } from "./signs.js";

const PASSING_MS = 7000;
const WITH_A_BUTTON_MS = 12_000;

const element = document.getElementById("company");
const [people, line, answer, ignore, , spoken] = element.children;

function chip({ name, shape, isHere }) {
  const span = Object.assign(document.createElement("span"), { className: isHere ? "" : "away" });
  span.append(shapeIcon(shape), Object.assign(document.createElement("bdi"), { textContent: name }));
  return span;
}

export class Strip {
  /** News that stays comes back once passing news has gone. */
  #lasting = null;
  #passing = null;
  #timeout = null;

  constructor() {
    answer.addEventListener("click", () => this.#putAway().act());
    ignore.addEventListener("click", () => this.#putAway());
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

  /** `news` has its `text`, and may have a `button`, what that does (`act`), `lasts`, and `holds()`. */
  tell(news) {
    clearTimeout(this.#timeout);
    if (news.lasts) [this.#lasting, this.#passing] = [news, null];
    else {
      this.#passing = news;
      this.#timeout = setTimeout(() => this.#drop(news), news.button ? WITH_A_BUTTON_MS : PASSING_MS);
    }
    this.#show();
  }

  /** For a screen reader alone. */
  say(text) {
    spoken.textContent = text;
  }

  dropWhatNoLongerHolds() {
    for (const news of [this.#lasting, this.#passing]) if (news?.holds?.() === false) this.#drop(news);
  }

  #putAway() {
    const news = this.#passing ?? this.#lasting;
    this.#drop(news);
    return news;
  }

  #drop(news) {
    if (this.#passing === news) this.#passing = null;
    if (this.#lasting === news) this.#lasting = null;
    this.#show();
  }

  #show() {
    const { text = "", button = "" } = this.#passing ?? this.#lasting ?? {};
    const hadFocus = element.contains(document.activeElement);
    if (line.textContent !== text) line.textContent = text;
    answer.textContent = button;
    answer.hidden = ignore.hidden = !button;
    if (hadFocus && !document.activeElement.offsetParent) document.querySelector(".square[tabindex='0']").focus({ preventScroll: true });
  }
}
