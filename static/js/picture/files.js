// Which files are pictures, and making a large one quick to send.

const SMALL_ENOUGH = 1_000_000;
const FEW_ENOUGH_PIXELS = 8_000_000;
const LONGER_SIDE = 2400;
// As in solver/formats/pictures/kinds.py, with one character for each byte.
const SIGNATURE = /^(\xff\xd8\xff|\x89PNG|RIFF.{4}WEBP|.{4}ftyp(hei[cxms]|hev[cx]|m[is]f1)|(\xef\xbb\xbf)?\s*%PDF-)/s;

export async function isReadByServer(file) {
  const bytes = await file.slice(0, 1024).arrayBuffer().catch(() => []);
  return SIGNATURE.test(String.fromCharCode(...new Uint8Array(bytes)));
}

const decoded = (file) => createImageBitmap(file).catch(() => null);

/** By its content. Whatever else the browser can decode will do too. */
export async function isPicture(file) {
  if (!file.size) return /^image\/|pdf$/.test(file.type); // There is nothing else to go by.
  if (await isReadByServer(file)) return true;
  const bitmap = await decoded(file);
  bitmap?.close();
  return Boolean(bitmap);
}

function hasTransparency(canvas) {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return new Uint32Array(data.buffer).some((_, pixel) => data[4 * pixel + 3] < 255);
}

/** What to send, and a canvas that shows it, if it had to be redrawn. */
export async function shrunk(file) {
  const [isRead, bitmap] = await Promise.all([isReadByServer(file), decoded(file)]);
  if (!bitmap) return { file };
  const canSendAsItIs = isRead && bitmap.width * bitmap.height <= FEW_ENOUGH_PIXELS;
  const canvas = canSendAsItIs && file.size <= SMALL_ENOUGH ? null : redrawn(bitmap);
  bitmap.close();
  if (!canvas) return { file };
  // Only the server can tell what colour belongs behind the ink.
  const type = hasTransparency(canvas) ? "image/png" : "image/jpeg";
  const copy = await new Promise((resolve) => canvas.toBlob(resolve, type, 0.82));
  return { file: !copy || (canSendAsItIs && file.size < copy.size) ? file : copy, canvas };
}

function redrawn(bitmap) {
  const [shorter, longer] = [bitmap.width, bitmap.height].toSorted((a, b) => a - b);
  // A long screenshot keeps its width.
  const scale = Math.min(1, LONGER_SIDE / Math.min(longer, 2 * shorter), (3 * LONGER_SIDE) / longer);
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.ceil(side * scale));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" }).drawImage(bitmap, 0, 0, width, height);
  return canvas;
}
