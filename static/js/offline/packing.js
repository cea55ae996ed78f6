// Fills the cache that service-worker.js serves from. The offline page lists all that belongs in it.
//
// Each release has a cache of its own in each language, and the one before goes only when that is complete.

import { parsed } from "../play/posting.js";
import * as storage from "../site/storage.js";
import { get, post } from "./fetching.js";

const OFFLINE = "/offline/";
const PREFIX = "ripple:";

const whole = (address) => new URL(address, location.origin).href;
const wanted = (page) => new Map([...page.querySelectorAll("[data-keep]")].map(({ dataset }) => [whole(dataset.keep), dataset]));

/** Gives the keys of the player's own games, or null if there is no player. Throws if it is cut short. */
export async function pack() {
  const reply = await post(OFFLINE);
  if (reply.status === 204 && reply.headers.has("Ripple-Protocol")) return null;
  const page = parsed(await reply.clone().text());
  const { release, files, standing } = page.getElementById("pack").dataset;
  const cache = await caches.open(PREFIX + release);
  const kept = (address) => cache.match(address, { ignoreVary: true });
  const before = wanted(parsed((await (await kept(OFFLINE))?.text()) ?? ""));
  const scripts = [...page.querySelectorAll("script[src]")].map((script) => [whole(script.getAttribute("src")), {}]);
  const now = new Map([...scripts, ...wanted(page)]);

  async function keep([address, { from = address, version }]) {
    if ((await kept(address)) && version === (before.get(address)?.version ?? version)) return;
    const file = await get(from, { "Ripple-Language": page.documentElement.lang });
    const isPage = file.headers.get("Content-Type")?.startsWith("text/html");
    // It could be a network's sign-in page, or from a release that began a moment ago.
    if (!file.ok || file.redirected || (isPage && !(await file.clone().text()).includes(files))) throw new Error(from);
    await cache.put(address, file);
  }

  // The files first, so that no page is kept without what it needs. The rest cost the server more, and go in turn.
  const isFile = ([address]) => address.startsWith(whole(files));
  await Promise.all([...now].filter(isFile).map(keep));
  await [...now].filter((each) => !isFile(each)).reduce((last, each) => last.then(() => keep(each)), Promise.resolve());
  await cache.put(OFFLINE, reply);
  await emptyCaches(PREFIX + release);
  await Promise.all((await cache.keys()).map(({ url }) => now.has(url) || url === whole(OFFLINE) || cache.delete(url, { ignoreVary: true })));
  const games = [...page.querySelectorAll("[data-game]:not([data-unbegun])")].map(({ dataset }) => dataset.game);
  storage.save("standing", JSON.parse(standing));
  return games;
}

/** Until the next pack is complete, the worker asks the server first for games too. */
export const markOutdated = async () => storage.load("pack", null) && caches.open(`${PREFIX}outdated`);

export async function emptyCaches(spared = "") {
  const names = (await globalThis.caches?.keys()) ?? [];
  await Promise.all(names.filter((name) => name.startsWith(PREFIX) && name !== spared).map((name) => caches.delete(name)));
}
