/** PDFium reads what it can of a damaged file, and says nothing of the rest. */
import { constants, inflateSync } from "node:zlib";
import { LIMITS, MEGABYTE } from "../../support/limits.ts";

/** In bytes. Sound files have tiny drawings with clipped checksums. */
const SMALLEST_CHECKED = 200;
const LINE_FEED = 0x0a;

export function isCutShort(bytes: Buffer): boolean {
  return bytes.lastIndexOf("endobj") > bytes.lastIndexOf("%%EOF");
}

/** Whether any compressed part of an unencrypted PDF, pictures aside, fails to unpack or fails its checksum. */
export function hasBrokenStream(bytes: Buffer): boolean {
  let budget = LIMITS.pdfMemoryMegabytes * MEGABYTE;
  for (const packed of deflatedStreams(bytes)) {
    try {
      budget -= inflateSync(packed, { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: budget }).length;
    } catch (error) {
      return (error as NodeJS.ErrnoException).code === "Z_DATA_ERROR";
    }
  }
  return false;
}

function* deflatedStreams(bytes: Buffer): Generator<Buffer> {
  for (let from = 0; ; ) {
    const start = bytes.indexOf("stream", from);
    const end = start === -1 ? -1 : bytes.indexOf("endstream", start);
    if (end === -1) return;
    const before = bytes.toString("latin1", Math.max(from, start - 500), start);
    const dictionary = before.split(" obj").at(-1) ?? "";
    const isWanted =
      /\/Filter\s*\[?\s*\/FlateDecode.*>>\s*$/s.test(dictionary) && !/\/Image\b/.test(dictionary);
    if (isWanted && end - start > SMALLEST_CHECKED)
      yield bytes.subarray(start + (bytes[start + 7] === LINE_FEED ? 8 : 7), end);
    from = end + "endstream".length;
  }
}
