// A pack in an address's fragment, which a browser sends to no server.

/** @import { Named } from "../../../crates/studio/assets/files.js" */
import { fromBundle, refusal, toBundle } from "./bundles.js";

const MARK = "#rules=";
/** A short link may unpack to gigabytes. */
const MOST_BYTES = 4 << 20;
const SUBJECT = "The pack in this link";

/** The page's address, with its view and these files. @param {Named[]} files */
export async function linkTo(files) {
  const bundle = new Blob([toBundle(files)]);
  if (bundle.size > MOST_BYTES) throw refusal("this pack is too large for a link", "download it instead");
  const packed = await new Response(bundle.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const letters = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  const fragment = letters.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return location.origin + location.pathname + location.search + MARK + fragment;
}

/** @param {string} fragment */
export const isShared = (fragment) => fragment.startsWith(MARK);

/** @param {string} fragment */
export async function sharedFiles(fragment) {
  let size = 0;
  /** @type {BlobPart[]} */
  const chunks = [];
  const sink = new WritableStream({
    write: (chunk, stream) => void ((size += chunk.length) > MOST_BYTES ? stream.error() : chunks.push(chunk)),
  });
  try {
    const letters = atob(fragment.slice(MARK.length).replaceAll("-", "+").replaceAll("_", "/"));
    const packed = new Blob([Uint8Array.from(letters, (letter) => letter.charCodeAt(0))]);
    await packed.stream().pipeThrough(new DecompressionStream("deflate")).pipeTo(sink);
  } catch {
    if (size > MOST_BYTES) throw refusal(`${SUBJECT} is larger than 4 MiB`, "ask for it as a file");
    throw refusal(`${SUBJECT} is cut short or damaged`, "ask for the whole link, or for the pack as a file");
  }
  return fromBundle(await new Blob(chunks).text(), SUBJECT);
}
