// Showing this page again, once the server has remembered another language.

import { markOutdated } from "../offline/packing.js";

export async function showAgain() {
  await markOutdated().catch(() => {});
  const address = new URL(location);
  if (address.searchParams.has("lang")) address.searchParams.delete("lang");
  // This also keeps a page that a form led to from being posted again.
  history.replaceState(history.state, "", address);
  location.reload();
}
