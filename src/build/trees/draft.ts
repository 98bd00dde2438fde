import { Document, isMap, isScalar, isSeq, parse, visit } from "yaml";
import { z } from "zod";
import { unique } from "../../support/collections.ts";
import type { Language } from "../../support/language.ts";
import { FORMAT } from "../../support/stored.ts";
import { guidelinePath } from "../store/names.ts";
import type { Section } from "../text/sections.ts";
import { textOf } from "../text/statements.ts";

/** A tree as a model gave it, before any check. */
export type Draft = Record<string, unknown>;

/** Models write null for a field that they mean to leave out. */
export const draftSchema = z
  .record(z.string(), z.unknown())
  .transform((draft): Draft => JSON.parse(JSON.stringify(draft), (_, value) => value ?? undefined));

/** A section, with the guideline that it is part of. */
export interface Source {
  guideline: string;
  language: Language;
  /** The guideline's first words. */
  title: string;
  section: Section;
}

const HEADER = " Drafted by a model. Edit it freely: `guidepath build` never overwrites an edited file.";
const ON_ONE_LINE = ["test", "when", "range", "values", "ifYes", "ifNo", "ifUnknown"];

/** The draft as a tree's file. */
export function sourceOf(draft: Draft, { guideline, language, section }: Source): string {
  const { title, question, focus, variables, root, nodes, ...others } = bare(draft);
  const content = { title, question, focus, language, guideline: `../${guidelinePath(guideline)}` };
  const cited = withCites(nodes, (quotes) => citationsOf(quotes, section));
  const document = new Document(
    { format: FORMAT, ...content, ...others, variables, root, nodes: cited },
    { aliasDuplicateObjects: false },
  );
  document.commentBefore = HEADER;
  visit(document, {
    Pair(_, { key, value }) {
      const isShort = isScalar(key) && ON_ONE_LINE.includes(String(key.value));
      if (isShort && (isMap(value) || isSeq(value))) value.flow = true;
    },
  });
  return document.toString({ lineWidth: 0 });
}

/** A tree's file as a draft, or nothing if it is not even YAML. */
export function draftIn(source: string | undefined): Draft | undefined {
  try {
    return bare(draftSchema.parse(parse(source ?? "", { logLevel: "error" })));
  } catch {
    return undefined;
  }
}

export function quotesIn({ nodes }: Draft): string[] {
  return Object.values(Object(nodes)).flatMap((node) => quotesAt(Object(node).cite).map(String));
}

/** Without what we add ourselves, which would change a prompt when only a page break has moved. */
function bare({ name: _n, format: _f, language: _l, guideline: _g, ...draft }: Draft): Draft {
  return { ...draft, nodes: withCites(draft.nodes, (quotes) => quotes) };
}

function quotesAt(cite: unknown): unknown[] {
  return [cite ?? []].flat().map((citation) => Object(citation).quote ?? citation);
}

/** Whatever has the wrong shape is passed on, for the tree's own checks to report. */
function withCites(nodes: unknown, cite: (quotes: unknown[]) => unknown[]): unknown {
  const named = z.record(z.string(), z.record(z.string(), z.unknown())).safeParse(nodes).data;
  if (named === undefined) return nodes;
  return Object.fromEntries(
    Object.entries(named).map(([id, node]) => [
      id,
      node.cite ? { ...node, cite: cite(quotesAt(node.cite)) } : node,
    ]),
  );
}

/** Each quote grows to the whole sentences around it, in the guideline's own spelling, so that no condition or
 *  negation can be cut away. One that is not found stays as it is. */
function citationsOf(quotes: readonly unknown[], section: Section): unknown[] {
  const citations = quotes.map((quote) => {
    const places = typeof quote === "string" ? section.find(quote) : [];
    // Of several places, the one that the quote comes nearest to filling is the one that was meant.
    places.sort((a, b) => textOf(a).length - textOf(b).length);
    const statements = places.find((place) => place.every(({ level }) => !level)) ?? places[0];
    if (statements === undefined) return quote;
    const page = statements[0]?.page;
    return page === undefined ? textOf(statements) : { quote: textOf(statements), page };
  });
  return unique(citations.map((citation) => JSON.stringify(citation))).map((json) => JSON.parse(json));
}
