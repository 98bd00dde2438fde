import { type Document, isPair, isScalar, Scalar, visit, type YAMLMap, type YAMLSeq } from "yaml";
import { present } from "../support/errors.ts";
import { COMMA_NUMBER } from "../support/schema.ts";
import { type Slip, uncurled } from "../support/yaml-syntax.ts";

const LISTS_OF_TEXT = ["cite", "say", "acceptable", "forbidden"];
const CONNECTIVE = /^(?:and|or|but|with|without|which|who|then|if|unless|when|not)\s/;
const FULL_STOP = /[.!?。！？]$/;

/** Finds unquoted texts that YAML has cut at a comma or a `#`. Those cut at a comma are joined again, so that
 *  later checks see what was meant and the slip is reported once. */
export function mendSlips(document: Document, source: string): Slip[] {
  const slips = new Map<Scalar, Slip>();
  const spanOf = (first: Scalar, last = first): string =>
    source.slice(present(first.range)[0], present(last.range)[1]);

  function join(first: Scalar, second: Scalar): void {
    const whole = spanOf(first, second).replace(/\s+/g, " ");
    first.value = uncurled(whole);
    first.range = [present(first.range)[0], present(second.range)[1], present(second.range)[2]];
    slips.delete(second);
    // Curly quotes leave no doubt, and the field that wants a number has the better remedy.
    if (first.value !== whole || COMMA_NUMBER.test(whole)) return;
    slips.set(first, {
      offset: first.range[0],
      problem: `A comma splits "${whole}" into parts.`,
      fix: "Put quotes around it, or around each part if they are separate.",
    });
  }

  // Both go from the end, so that a text with several commas is gathered into its first part.
  function mendFields({ items }: YAMLMap): void {
    for (let index = items.length - 1; index > 0; index--) {
      const [before, { key, value }] = [present(items[index - 1]), present(items[index])];
      const first = before.value ?? before.key;
      if (value !== null || !isUnquoted(first) || !isUnquoted(key)) continue;
      join(first, key);
      items.splice(index, 1);
    }
  }

  function mendList({ items }: YAMLSeq): void {
    for (let index = items.length - 1; index > 0; index--) {
      const [first, second] = [items[index - 1], items[index]];
      if (!isUnquoted(first) || !isUnquoted(second)) continue;
      if (!runsOn(spanOf(first), spanOf(second), spanOf(first, second))) continue;
      join(first, second);
      items.splice(index, 1);
    }
  }

  visit(document, {
    Map(_, map) {
      if (map.flow) mendFields(map);
    },
    Seq(_, list, ancestors) {
      // Below the section and the name of its node or variable.
      const fields = ancestors.filter(isPair).map(({ key }) => String(key));
      if (list.flow && LISTS_OF_TEXT.includes(fields[2]?.toLowerCase() ?? "")) mendList(list);
    },
    Scalar(_, scalar) {
      if (!isUnquoted(scalar) || !/^\d/.test(scalar.comment ?? "")) return;
      slips.set(scalar, {
        offset: present(scalar.range)[0],
        problem: `The # after "${spanOf(scalar)}" starts a comment, which cuts the text short.`,
        fix: "Put the text in quotes, or a space after the # of a comment.",
      });
    },
  });
  return [...slips.values()];
}

function isUnquoted(node: unknown): node is Scalar {
  return isScalar(node) && node.type === Scalar.PLAIN;
}

/** Whether two items of a list read as one sentence. */
function runsOn(first: string, second: string, both: string): boolean {
  if (/^[^“]*”$/.test(second)) return true;
  if (FULL_STOP.test(first)) return false;
  const splitsNumber = /^\d,\d/.test(both.slice(first.length - 1));
  const losesCapital = /^\p{Lu}\p{Ll}*\b/u.test(first) && /^\p{Ll}+\b/u.test(second);
  return splitsNumber || losesCapital || CONNECTIVE.test(second) || FULL_STOP.test(second);
}
