// Reads a book into a set. The server keeps no file, so it is sent again for each few pages.

import { gettext, ngettext, sentences } from "../core/words.js";
import { shrunk } from "../picture/files.js";
import { failureMessage, post, succeeded } from "../site/requests.js";

const TIMEOUT_MS = 10 * 60_000;
const [MOST_TRIES, USUAL_WAIT_SECONDS] = [4, 5];

const root = document.getElementById("book");
const [input, job, news, list] = ["#book-files", "#book .long-job", "#book-news", "#entries"].map((each) => document.querySelector(each));
let isStopped = false;

const notice = (textContent, kind) => Object.assign(document.createElement("p"), { className: `notice ${kind}`, textContent });
const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));

/** A busy server says when to come back. */
async function send(fields, triesLeft = MOST_TRIES) {
  const xhr = await post(root.dataset.address, { ...fields, set: root.dataset.set }, TIMEOUT_MS);
  if (succeeded(xhr)) return JSON.parse(xhr.responseText);
  if (![0, 429, 503].includes(xhr.status) || !triesLeft || isStopped) return { problems: [failureMessage(xhr)], isCutShort: xhr.status !== 413 };
  await pause(Math.min(60, Number(xhr.getResponseHeader("Retry-After")) || USUAL_WAIT_SECONDS));
  return send(fields, triesLeft - 1);
}

class Reading {
  found = 0;
  repeated = 0;
  passed = 0;
  problems = [];

  constructor(files) {
    this.files = files.toSorted((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  }

  async readFrom(index) {
    if (isStopped || index === this.files.length) return;
    this.#show(index, 0, 0);
    const { file } = await shrunk(this.files[index]);
    if (file.size > root.dataset.mostBytes) this.#note(index, [gettext("That is too big for the server to take.")]);
    else await this.#readPages(file, index, 1, 0);
    return this.readFrom(index + 1);
  }

  async #readPages(file, index, first, known) {
    const { read = 0, last = 0, found = 0, repeated = 0, passed = 0, problems, isFull, isCutShort } = await send({ file, first, last: known, place: index + 1 });
    this.found += found;
    this.repeated += repeated;
    this.passed += passed;
    this.#note(index, problems);
    isStopped ||= Boolean(isFull || isCutShort);
    if (found) htmx.ajax("GET", list.dataset.address, { source: list, target: list });
    if (isStopped || read >= last) return;
    this.#show(index, read, last);
    return this.#readPages(file, index, read + 1, last);
  }

  #note(index, problems) {
    this.problems.push(...problems.map((problem) => (this.files.length > 1 ? `${this.files[index].name}: ${problem}` : problem)));
  }

  #show(index, read, last) {
    const [done, total] = last > 1 ? [read, last] : [index, this.files.length];
    job.querySelector("label").textContent = last > 1 || total > 1 ? gettext("{done} of {total} pages read", { done, total }) : gettext("Finding the walls and numbers…");
    Object.assign(job.querySelector("progress"), { max: total, value: done });
  }

  get summary() {
    const { found, repeated, passed } = this;
    return sentences(
      ngettext("We found {count} puzzle.", "We found {count} puzzles.", found, { count: found }),
      repeated && ngettext("{count} was in the set already.", "{count} were in the set already.", repeated, { count: repeated }),
      passed && ngettext("{count} example or answer was passed over.", "{count} examples and answers were passed over.", passed, { count: passed }),
      isStopped && gettext("Reading was stopped. Choose the file again to go on: nothing is added twice."),
    );
  }
}

input.addEventListener("change", async () => {
  const reading = new Reading([...input.files]);
  if (!reading.files.length) return;
  [isStopped, input.disabled, job.hidden] = [false, true, false];
  news.replaceChildren();
  for (const old of document.querySelectorAll("main > .notice")) old.remove();
  await reading.readFrom(0);
  [input.value, input.disabled, job.hidden] = ["", false, true];
  news.replaceChildren(notice(reading.summary, reading.found ? "success" : ""), ...reading.problems.map((problem) => notice(problem, "warning")));
});

job.querySelector("button").addEventListener("click", () => {
  isStopped = true;
  job.querySelector("label").textContent = gettext("Stopping…");
});

addEventListener("beforeunload", (event) => input.disabled && event.preventDefault());
