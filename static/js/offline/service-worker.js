// Serves what packing.js has kept. It stores nothing and knows no release, so that it need never change with one.
// It is a classic script, since not every browser has module workers.

const OFFLINE = "/offline/";
// While a cache of this name exists, what is kept is in a language that the player has switched from.
const OUTDATED = "ripple:outdated";
const GAME = /^\/play\/[0-9a-f]{16}\/$/;
const FILE = /^\/(static\/|words\.js$|puzzle\/\w+\/path\.json$)/;
// The offline page can do what these are for, so a line that hangs is soon given up on.
const WAYS_IN = /^\/(play\/|daily\/|games\/|guide\/([a-z-]+\/)?)?$/;
const WAIT_MS = { GET: 4000, POST: 8000 };
const STILL_DOWN = { withinMs: 60_000, waitMs: 1500 };

// The oldest cache answers first, so a release is served whole until the next is complete.
const kept = (address) => caches.match(address, { ignoreVary: true });

// A proxy with nothing behind it says 404, or 500 and up. Its other replies may be its sign-in page.
const isFromAProxy = ({ status, headers }) => !headers.has("Ripple-Protocol") && (status === 404 || status >= 500);

let failedAt = 0;

async function page(request, { pathname, search }) {
  const isRead = request.method === "GET";
  const own = isRead && (await kept(pathname));
  const isKeptGame = own && GAME.test(pathname);
  if (isKeptGame ? !(await caches.has(OUTDATED)) : own && pathname === OFFLINE && search) return own;
  const offline = await kept(OFFLINE);
  if (!offline) return fetch(request);
  const isWayIn = isKeptGame || WAYS_IN.test(pathname);
  const wait = Date.now() - failedAt < STILL_DOWN.withinMs ? STILL_DOWN.waitMs : WAIT_MS[request.method];
  const tooLate = new Promise((resolve) => isWayIn && setTimeout(resolve, wait));
  // Even a reply that comes too late shows that the line is only slow.
  const asked = fetch(request).then((answer) => ((failedAt = 0), answer), () => null);
  const reply = await Promise.race([asked, tooLate]);
  if (!reply) failedAt = Date.now();
  if (isKeptGame && !reply?.ok) return own; // The server knows nothing of a game that is not yet begun.
  if (reply && !isFromAProxy(reply) && !(isWayIn && reply.status === 503)) return reply;
  if (isRead) return own || offline;
  const wish = { "/play/": "new", "/daily/": "daily" }[pathname] ?? "server";
  return Response.redirect(`${OFFLINE}?for=${wish}`, 303);
}

addEventListener("install", () => self.skipWaiting());
addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

addEventListener("fetch", (event) => {
  const { request } = event;
  const address = new URL(request.url);
  if (address.origin !== location.origin || address.pathname.startsWith("/admin/")) return;
  if (request.mode === "navigate") event.respondWith(page(request, address));
  else if (request.method === "GET" && FILE.test(address.pathname)) {
    event.respondWith(kept(request.url).then((file) => file ?? fetch(request)));
  }
});
