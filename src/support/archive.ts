import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { MEGABYTE, overLimit } from "./limits.ts";

/** The XML of a Word file or a workbook, by its paths. No part is unpacked beyond the size that it declares, so
 *  the limit holds even if an archive lies. */
export function unpackXml(file: string, bytes: Buffer, megabytes: number): Map<string, string> {
  let unpacked = 0;
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!/\.(?:xml|rels)$/i.test(name)) return false;
      unpacked += originalSize;
      if (unpacked <= megabytes * MEGABYTE) return true;
      const fact = `Its text unpacks to at least ${Math.ceil(unpacked / MEGABYTE)} MB`;
      throw overLimit(file, fact, `${megabytes} MB`);
    },
  });
  return new Map(Object.entries(parts).map(([name, part]) => [name, strFromU8(part)]));
}

export function packXml(parts: ReadonlyMap<string, string>): Buffer {
  const files = Object.fromEntries([...parts].map(([name, xml]) => [name, strToU8(xml)]));
  const { buffer, byteOffset, length } = zipSync(files, { level: 0 });
  return Buffer.from(buffer, byteOffset, length);
}
