// Opens a game again, after the server has refused its page as being of another release.

import { deliver } from "./delivery.js";
import { emptyCaches } from "./packing.js";
import { tellLater } from "./upkeep.js";

const game = location.hash.match(/^#([0-9a-f]{16})$/)?.[1];

await emptyCaches().catch(() => {});
// A game that was begun offline has no page on the server until its moves have arrived.
const outcome = game && (await deliver(game).catch(() => "no word"));
tellLater(outcome);
location.replace(!game || ["deleted", "not-yours", "missing"].includes(outcome) ? "/games/" : `/play/${game}/`);
