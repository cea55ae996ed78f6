// The page that shows a key, and the one that takes it.

import { gettext } from "../core/words.js";
import { toast } from "../site/toast.js";

const [saving, using] = ["save-key", "use-key"].map((id) => document.getElementById(id));

document.getElementById("print-key")?.addEventListener("click", () => print());

// Some browsers can be asked outright. The others offer to save it when the form is sent.
saving?.addEventListener("submit", async (event) => {
  if (!globalThis.PasswordCredential) return;
  event.preventDefault();
  const { username, key } = saving.elements;
  await navigator.credentials.store(new PasswordCredential({ id: username.value, password: key.value })).catch(() => {});
  toast(gettext("If your browser did not offer to save it, copy it or print it."));
});

/** A QR code brings the key after the #. It is taken out of the address, so that the history doesn't keep it. */
function takeFromAddress() {
  if (!/^#[\w-]{24,}$/.test(location.hash)) return;
  using.elements.key.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
}

if (using) {
  takeFromAddress();
  addEventListener("hashchange", takeFromAddress);
  document.getElementById("show-key").addEventListener("change", ({ target }) => {
    using.elements.key.type = target.checked ? "text" : "password";
  });
}
