import type { Tree } from "../../tree/tree.ts";
import { Section } from "./sections.ts";
import { type Statement, statementsOf } from "./statements.ts";

const ORDERS =
  "add|admit|advise|arrange|assess|avoid|check|consider|continue|discharge|do not|give|increase|measure|monitor|never|observe|obtain|offer|perform|prescribe|reduce|refer|repeat|review|screen|send|start|stop|switch|take|treat|use|withhold";

/** It leans towards listing too much: a reviewer passes over a stray line, and cannot see a missing one. */
const RECOMMENDS = new RegExp(
  [
    /\b(?:should|must|shall|ought to|recommends?|recommended|advis(?:es|ed|able)|suggests?(?! that))\b/
      .source,
    /\b(?:is|are) (?:not )?(?:indicated|contraindicated|preferred|required)\b|\b(?:can|may) be considered\b/
      .source,
    `(?:^[^\\p{L}]*|[,:;] )(?:${ORDERS})\\b(?! of\\b)`,
    /(?<![反效适相对供响感答])应(?![用激答对])|建议|推荐|[须宜]|首选|禁用|避免|考虑|不得|不必|[给可]予|可行(?!性)|需(?!求)|诊断为|可以?诊断/
      .source,
  ].join("|"),
  "iu",
);

/** Whether its wording tells a clinician what to do or to conclude. */
export function isRecommendation({ text, level }: Statement): boolean {
  return level === undefined && !/[?？]$/.test(text) && RECOMMENDS.test(text);
}

export interface Coverage {
  recommendations: number;
  /** Those that no node of these trees cites. */
  uncited: Pick<Statement, "text" | "page">[];
}

export function coverageOf(guideline: string, trees: readonly Tree[]): Coverage {
  const whole = new Section(statementsOf(guideline));
  const cited = new Set([...new Set(trees.flatMap(quotesOf))].flatMap((quote) => whole.find(quote).flat()));
  const recommendations = whole.statements.filter(isRecommendation);
  return {
    recommendations: recommendations.length,
    uncited: recommendations.filter((one) => !cited.has(one)).map(({ text, page }) => ({ text, page })),
  };
}

export function quotesOf({ nodes }: Pick<Tree, "nodes">): string[] {
  return [...nodes.values()].flatMap(({ cite }) => cite.map(({ quote }) => quote));
}
