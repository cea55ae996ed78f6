// Telling the server's own word from a proxy's, or a network's sign-in page. game/play/protocol.py is the other end.
// `headers` is all of a reply's, a line each.

export const PROTOCOL = 3;

export const isOurs = (headers) => /^ripple-protocol:/im.test(headers);
export const bringsNews = (status, headers) => status === 200 && isOurs(headers);
export const refusalIn = (headers) => headers.match(/^ripple-refusal: *(\S+)/im)?.[1] ?? null;
