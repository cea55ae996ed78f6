// The last few drawings that were edited in this browser, so that no link, sample or other tab can lose one.

import { randomName } from "../site/requests.js";
import * as storage from "../site/storage.js";
import { Drawing } from "./drawing.js";
import { pictureOf } from "./painting.js";

const MOST = 8;

// Two tabs may take one drawing different ways, so each keeps its own.
const tab = storage.loadForTab("tab", randomName());
storage.saveInTab("tab", tab);

const keyOf = (drawing) => `${tab} ${drawing.id}`;
const isSame = (a, b) => JSON.stringify({ ...a.toJSON(), id: "" }) === JSON.stringify({ ...b.toJSON(), id: "" });
const recent = () => storage.load("recent-drawings", []).map((each) => Object.assign(each, { drawing: new Drawing(each.drawing) }));

/** False if there was nothing to keep, or no room for it. */
export function remember(drawing) {
  if (drawing.isBlank) return false;
  const key = keyOf(drawing);
  const others = recent().filter((each) => each.key !== key && !isSame(each.drawing, drawing));
  // What came from a link or a file can be had again, so it goes first.
  if (others.length >= MOST) others.splice(others.findLastIndex((each) => each.drawing.isFromElsewhere), 1);
  return storage.save("recent-drawings", [{ key, time: Date.now(), drawing }, ...others]);
}

/** All but the one in the editor. */
export function showRecent(section, current, onChoose) {
  const when = new Intl.DateTimeFormat(document.documentElement.lang, { day: "numeric", month: "short", hour: "numeric", minute: "numeric" });
  const others = recent().filter(({ key, drawing }) => key !== keyOf(current) && !isSame(drawing, current));
  section.hidden = !others.length;
  const items = others.map(({ drawing, time }) => {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "button" });
    const small = Object.assign(document.createElement("small"), { textContent: when.format(time) });
    button.append(pictureOf(drawing), `${drawing.width}×${drawing.height} `, small);
    button.addEventListener("click", () => onChoose(drawing));
    const item = document.createElement("li");
    item.append(button);
    return item;
  });
  section.querySelector("ul").replaceChildren(...items);
}
