// What every htmx request shares.

/** Read afresh each time, since another tab may have been given a new one. */
export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";

/** Our own errors come as one plain sentence. Anything else is from a proxy, or the network. */
export function failureMessage(xhr) {
  if (!xhr.status) return "We can’t reach the server. Check your connection.";
  if (xhr.getResponseHeader("Content-Type")?.startsWith("text/plain")) return xhr.responseText.slice(0, 300);
  return xhr.status === 413 ? "That is too big: the limit is 1 MB." : "The server is not answering. Try again soon.";
}
