// A set's page: keeping it for playing offline, where the browser can.

import { gettext } from "../core/words.js";
import { parsed } from "../play/posting.js";

const LOOK_MS = 1000;

const [button, sign] = ["keep", "kept"].map((id) => document.getElementById(id));

/** The offline page is stored last, so once it lists the set, all of that is here. */
async function show() {
  const page = await caches.match("/offline/", { ignoreVary: true });
  const isKept = parsed((await page?.text()) ?? "").getElementById("set")?.dataset.address === sign.dataset.address;
  const text = isKept ? gettext("What is left of it is on this device.") : gettext("Fetching it. Keep this page open.");
  if (sign.textContent !== text) sign.textContent = text;
  if (!isKept) setTimeout(show, LOOK_MS);
}

if (navigator.serviceWorker && button) {
  button.hidden = false;
  if (sign) show();
}
