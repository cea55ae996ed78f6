// The dialog that a picture goes through: waiting, choosing among its grids, or marking one's corners.
// A `source` is the `file` and the `scan` of one of its pages. Both stay in this page's memory only.

import { upTo } from "../core/grid.js";
import { gettext } from "../core/words.js";
import { ignoreSecondTap } from "../site/taps.js";
import { Corners, pointsIn } from "./corners.js";
import { shrunk } from "./files.js";
import { Sender } from "./sender.js";

export const hasOtherGrids = ({ scan }) => scan.querySelectorAll(".find").length > 1 || scan.dataset.pages !== "1";

export class Reader {
  #dialog = document.getElementById("picture");
  #view = document.getElementById("picture-view");
  #pages = this.#dialog.querySelector(".pages");
  #sender = new Sender((reply) => this.#receive(reply));
  #corners = new Corners();
  #source;
  #asked;
  #modeBefore;

  /** `onRead` is given a picture: a find's data and its source. */
  constructor(onRead) {
    this.onRead = onRead;
    this.#dialog.addEventListener("click", ({ target }) => this.#click(target.closest("button:not([aria-disabled=true])")?.dataset ?? {}));
    this.#pages.addEventListener("change", ({ target }) => this.#ask({ page: target.value }));
    this.#dialog.addEventListener("close", () => this.#dialog.open || this.#sender.cancel());
    // The editor behind it has keys of its own.
    this.#dialog.addEventListener("keydown", (event) => event.stopPropagation());
  }

  async read(original) {
    const source = (this.#source = {});
    this.#sender.cancel();
    this.#view.replaceChildren();
    if (!original.size) return this.#show("refused", gettext("This file is empty. Save it again, or take the picture again."));
    this.#show("busy");
    const { file, canvas } = await shrunk(original);
    if (source !== this.#source || !this.#dialog.open) return;
    const most = Number(this.#dialog.dataset.mostBytes);
    if (file.size > most) return this.#show("refused", gettext("That is too big: the limit for a picture or a PDF is {most} MB.", { most: most / 2 ** 20 }));
    source.file = file;
    if (canvas) this.#view.append(canvas);
    this.#ask({});
  }

  /** Goes back to a picture that has been read, in the mode "pick" or "frame". */
  reopen({ source, points }, mode) {
    this.#showScan(source, pointsIn(points));
    this.#show(mode === "pick" && !source.scan.querySelector(".find") ? "none" : mode);
  }

  #click({ does, pageStep, points, ...find }) {
    const page = Number(this.#source?.scan?.dataset.page);
    if (points) this.#finish({ points, ...find });
    else if (pageStep) this.#ask({ page: Number(this.#pages.querySelector("select").value) + Number(pageStep) });
    else if (does === "read" || does === "trace") this.#ask({ page, corners: this.#corners.text, is_traced: does === "trace" });
    else if (does === "retry") this.#ask(this.#asked);
    else if (does === "frame") this.#show("frame");
    else if (does === "cancel") this.#dialog.close();
  }

  #ask(fields) {
    this.#asked = fields;
    if (this.#dialog.dataset.mode !== "busy") this.#modeBefore = this.#dialog.dataset.mode;
    this.#show("busy");
    this.#sender.send({ ...fields, file: this.#source.file });
  }

  #receive({ scan, problem, mayPass }) {
    if (problem) return this.#show(this.#source.scan ? this.#modeBefore : mayPass ? "failed" : "refused", problem);
    const finds = scan.querySelectorAll(".find");
    if (this.#asked.corners && !this.#asked.is_traced && !finds[0].dataset.drawing) {
      return this.#show(this.#modeBefore, gettext("We see no grid between those corners. Move them, or trace over it."));
    }
    if (this.#asked.corners) return this.#finish(finds[0].dataset);
    this.#showScan({ file: this.#source.file, scan });
    if (finds.length && !hasOtherGrids(this.#source)) this.#finish(finds[0].dataset);
    else this.#show(finds.length ? "pick" : "none");
  }

  #finish(find) {
    this.#dialog.close();
    this.onRead({ ...find, source: this.#source });
  }

  #showScan(source, points) {
    const { scan } = (this.#source = source);
    for (const find of scan.querySelectorAll(".find")) cover(find, pointsIn(find.dataset.points));
    this.#corners.put(points);
    scan.append(this.#corners.element);
    this.#view.replaceChildren(scan);
  }

  #show(mode, problem) {
    this.#dialog.dataset.mode = mode;
    for (const part of this.#dialog.querySelectorAll("[data-modes]")) part.hidden = !part.dataset.modes.split(" ").includes(mode);
    const notice = Object.assign(document.createElement("p"), { className: "notice error", textContent: problem });
    this.#dialog.querySelector("#picture-problem").replaceChildren(problem ? notice : "");
    this.#showPages(mode === "busy" && this.#asked?.page);
    const wasOpen = this.#dialog.open;
    if (!wasOpen) this.#dialog.showModal();
    if (!wasOpen || !this.#pages.contains(document.activeElement)) this.#dialog.querySelector("h2").focus();
    if (!this.#pages.contains(document.activeElement)) ignoreSecondTap();
  }

  #showPages(asked) {
    const { page, pages = "1" } = this.#source.scan?.dataset ?? {};
    this.#pages.hidden = pages === "1";
    if (this.#pages.hidden) return;
    const select = this.#pages.querySelector("select");
    if (select.length !== Number(pages)) select.replaceChildren(...upTo(Number(pages)).map((number) => new Option(number)));
    select.value = asked || page;
    for (const button of this.#pages.querySelectorAll("button")) {
      const number = Number(select.value) + Number(button.dataset.pageStep);
      button.ariaDisabled = number < 1 || number > select.length;
    }
  }
}

function cover(element, points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis] * 100));
  element.style.inset = [Math.min(...ys), 100 - Math.max(...xs), 100 - Math.max(...ys), Math.min(...xs)].map((share) => `${share}%`).join(" ");
}
