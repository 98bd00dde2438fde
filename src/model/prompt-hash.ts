import { createHash } from "node:crypto";
import type { Prompt } from "./model.ts";

/** The latest shared start, and the state of the hash after it. A guideline's cases come one after another. */
let latest = { shared: "", hash: createHash("sha256") };

/** Names a request's messages. `sharedLength` only spares reading a guideline again, and changes no name. */
export function promptHash({ messages, sharedLength = 0 }: Prompt): string {
  const opening = messages[0]?.content ?? "";
  const shared = opening.slice(0, sharedLength);
  // In UTF-16, so that the cut may fall inside a character.
  if (shared !== latest.shared) latest = { shared, hash: createHash("sha256").update(shared, "utf16le") };
  const rest = messages.map(({ role, content }, index) => [role, index === 0 ? content.length : content]);
  return latest.hash
    .copy()
    .update(opening.slice(sharedLength) + JSON.stringify(rest), "utf16le")
    .digest("base64");
}
