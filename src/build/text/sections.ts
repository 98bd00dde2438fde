import { passageFinder } from "../../guideline/quotes.ts";
import { estimateTokens } from "../../model/tokens.ts";
import { present } from "../../support/errors.ts";
import { hashOf } from "../../support/hash.ts";
import { type Statement, textOf } from "./statements.ts";

/** A cut falls this far, at most, from the middle of what it parts, as a share of the whole. */
const LEEWAY = 0.2;

/** An index is many times the size of its text, so a corpus cannot keep one for each section. */
let latest: { section: Section; find: ReturnType<typeof passageFinder> } | undefined;

/** A run of a guideline's statements that one prompt holds. */
export class Section {
  readonly statements: readonly Statement[];
  readonly text: string;
  /** Names its words. Page breaks and spacing, which shift from one edition to the next, do not count. */
  readonly hash: string;
  readonly tokens: number;
  /** The headings that it stands under, from the outermost. */
  readonly headings: readonly Statement[];

  constructor(statements: readonly Statement[], headings: readonly Statement[] = []) {
    this.statements = statements;
    this.headings = headings;
    this.text = textOf(statements);
    this.hash = hashOf(this.text.replace(/\s+/g, ""));
    this.tokens = estimateTokens(this.text).likely;
  }

  /** The statements that a quote touches, at each place where it occurs. */
  find(quote: string): Statement[][] {
    if (latest?.section !== this)
      latest = { section: this, find: passageFinder(this.statements.map(({ text }) => text)) };
    return latest.find(quote).map(([first, last]) => this.statements.slice(first, last + 1));
  }

  /** The nearest heading above a quote. A list of criteria often names its subject nowhere else. */
  headingOver(quote: string): string | undefined {
    const first = this.find(quote)[0]?.[0];
    const above = first
      ? [...this.headings, ...this.statements.slice(0, this.statements.indexOf(first))]
      : [];
    return above.findLast(({ level }) => level)?.text.replace(/^#+ /, "");
  }

  /** Halves it, and its halves in turn, until each part `fits`. The parts hold every statement once. */
  divided(fits: (section: Section) => boolean): Section[] {
    if (this.statements.length < 2 || fits(this)) return [this];
    const cut = cutOf(this.statements);
    const [before, after] = [this.statements.slice(0, cut), this.statements.slice(cut)];
    let headings = this.headings;
    for (const statement of [...before, present(after[0])]) {
      const { level } = statement;
      if (level) headings = [...headings.filter((outer) => present(outer.level) < level), statement];
    }
    const above = headings.filter((heading) => heading !== after[0]);
    return [new Section(before, this.headings), new Section(after, above)].flatMap((half) =>
      half.divided(fits),
    );
  }
}

/** The strongest break near the middle. Ties go by the words there, not by their position, so an edit moves few
 *  cuts, and the other sections of a new edition are known again. */
function cutOf(statements: readonly Statement[]): number {
  let length = 0;
  const ends = statements.map(({ text }) => (length += text.length));
  const breaks = statements.slice(1).map((statement, before) => {
    const offCentre = Math.abs(present(ends[before]) / length - 0.5);
    const weakness = weaknessOf(present(statements[before]), statement);
    return { cut: before + 1, statement, rank: offCentre > LEEWAY ? 100 + offCentre : weakness };
  });
  const best = breaks.reduce((least, { rank }) => Math.min(least, rank), Number.POSITIVE_INFINITY);
  const ties = breaks
    .filter(({ rank }) => rank === best)
    .map(({ cut, statement }) => ({ cut, lot: hashOf(statement.text) }));
  return ties.reduce((first, other) => (other.lot < first.lot ? other : first)).cut;
}

/** A heading by its level, then a paragraph, a line and a sentence. Last comes a cut that parts a row from its
 *  table, or a text from what introduces it. */
function weaknessOf(before: Statement, { text, gap, level }: Statement): number {
  if (before.level || /[:：]$/.test(before.text) || text.startsWith("|")) return 10;
  return level ?? (gap.startsWith("\n\n") ? 7 : gap.startsWith("\n") ? 8 : 9);
}
