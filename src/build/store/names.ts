/** Two of these in Chinese, and a number, still fit the 255 bytes of a file's name. */
const LONGEST = 36;

export const guidelinePath = (name: string): string => `guidelines/${name}.md`;
export const treePath = (name: string): string => `trees/${name}.yaml`;
/** Where a tree waits that may not give cases. */
export const heldPath = (name: string): string => `review/${name}.yaml`;

/** A file's name, in any script, that is the same on every system. */
export function slugOf(text: string, fallback: string): string {
  const words = text
    .normalize("NFC")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? [fallback];
  return [...words.join("-")].slice(0, LONGEST).join("").replace(/-$/, "");
}

/** The name itself or, if that is taken, the name with a number. */
export function freeName(wanted: string, isFree: (name: string) => boolean): string {
  for (let copy = 1; ; copy++) {
    const name = copy === 1 ? wanted : `${wanted}_${copy}`;
    if (isFree(name)) return name;
  }
}
