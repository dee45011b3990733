// A whole puzzle in the address, after the `#`, which browsers send to no host.

const PREFIX = "#puzzle=";
/** As much as the program reads. */
const MOST_BYTES = 64 << 20;

/** @param {Blob | Response} data */
export async function toBase64(data) {
  const bytes = new Uint8Array(await data.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** @param {string} text */
export const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

/** @param {Blob} file */
export async function linkTo(file) {
  const packed = new Response(file.stream().pipeThrough(new CompressionStream("deflate-raw")));
  const text = (await toBase64(packed))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
  return location.href.split("#")[0] + PREFIX + text;
}

/** The file that the address holds, if any. It is taken out, so that a reload keeps later edits. */
export async function takeLinked() {
  if (!location.hash.startsWith(PREFIX)) return undefined;
  const text = location.hash.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
  history.replaceState(null, "", location.href.split("#")[0]);
  let length = 0;
  const limit = new TransformStream({
    transform: (chunk, next) =>
      (length += chunk.length) > MOST_BYTES ? next.error() : next.enqueue(chunk),
  });
  try {
    const packed = new Blob([fromBase64(text)]);
    const unpacked = packed
      .stream()
      .pipeThrough(new DecompressionStream("deflate-raw"))
      .pipeThrough(limit);
    return new File([await new Response(unpacked).blob()], "link.toml");
  } catch {
    throw new Error("The link is damaged: it may have been cut short.");
  }
}
