// Showing the recent drawings, each with a button to open it and one to remove it.

import { gettext, ngettext } from "../core/words.js";
import { pictureOf } from "./painting.js";

const when = new Intl.DateTimeFormat(document.documentElement.lang, { day: "numeric", month: "short", hour: "numeric", minute: "numeric" });
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

export class RecentList {
  #section = document.getElementById("recent");
  #warning = document.getElementById("unkept");
  #items = new WeakMap();

  constructor(recent, onChoose) {
    Object.assign(this, { recent, onChoose });
  }

  /** All but the one in the editor. */
  show({ content }) {
    const list = this.#section.querySelector("ul");
    const items = this.recent.entries.filter((entry) => entry.content !== content).map((entry) => this.#item(entry));
    // Putting an item in again would take the focus from it.
    if (items.length !== list.children.length || items.some((item, index) => item !== list.children[index])) list.replaceChildren(...items);
    this.#section.hidden = !items.length;
    this.#warning.hidden = !this.recent.lacksRoom;
  }

  #item(entry) {
    if (!this.#items.has(entry)) this.#items.set(entry, this.#newItem(entry));
    const item = this.#items.get(entry);
    if (item.dataset.state === entry.state) return item;
    const [open, remove] = item.children;
    item.dataset.state = entry.state;
    open.disabled = entry.state === "removed";
    open.lastChild.textContent = entry.state === "waiting" ? gettext("Not kept") : when.format(entry.time);
    remove.textContent = open.disabled ? gettext("Put back") : gettext("Remove");
    return item;
  }

  #newItem(entry) {
    const { drawing, key } = entry;
    const count = drawing.entryCount;
    const open = element("button", { type: "button", className: "button", id: `recent-${key.replace(" ", "-")}` });
    open.append(pictureOf(drawing), `${drawing.width}×${drawing.height} `);
    if (count) open.append(element("small", { textContent: ngettext("{count} number of yours", "{count} numbers of yours", count, { count }) }), " ");
    open.append(element("small"));
    open.addEventListener("click", () => this.onChoose(drawing));
    const remove = element("button", { type: "button", className: "button quiet" });
    remove.setAttribute("aria-describedby", open.id);
    remove.addEventListener("click", () => this.recent.toggle(entry));
    const item = element("li");
    item.append(open, remove);
    return item;
  }
}
