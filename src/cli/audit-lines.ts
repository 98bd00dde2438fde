import type { Audit } from "../audit/audit.ts";
import type { JudgeAudit } from "../audit/judge-labels.ts";
import type { Concordance, RunsAudit } from "../audit/runs.ts";
import type { Correlation } from "../metrics/correlation.ts";
import { estimateText } from "./metric-text.ts";
import { counted, paragraphs, table } from "./output.ts";
import { usageLines } from "./usage-lines.ts";

const CORRELATIONS = ["Pearson", "Spearman", "Kendall"];
/** With fewer of either kind of pair, one changed label moves F1 by more than the stable range allows. */
const FEW_LABELS = 25;

export function auditLines(audit: Audit): string[] {
  const { judges, runs = [], acrossRuns = [], acrossMetrics = [], usage } = audit;
  return paragraphs([
    section(
      "Labelled pairs",
      ["judge", "", "pairs", "gamma", "agreement", "kappa", "precision", "recall", "F1"],
      judges.flatMap(matchingRows),
    ),
    section("Best gamma by F1", ["judge", "", "gamma", "F1", "stable range"], judges.flatMap(gammaRows)),
    section("Graded pairs", ["judge", "", "pairs", ...CORRELATIONS], judges.flatMap(gradedRows)),
    section(
      "Preferences",
      ["judge", "metric", "preferences", "agreement", "undecided"],
      judges.flatMap(preferenceRows),
    ),
    section("Runs", ["run", "judge", "judge runs", "gamma", "replies"], runs.map(runRow)),
    section(
      "Across runs",
      ["metric", "replies", "W", "between", ...CORRELATIONS],
      acrossRuns.flatMap((one) => concordanceRows(one.metric, one)),
    ),
    section(
      "Across metrics, each turned so that higher is closer",
      ["run", "replies", "W", "between", ...CORRELATIONS],
      acrossMetrics.flatMap((one) => concordanceRows(one.run, one)),
    ),
    usage ? usageLines(usage) : [],
    notesOf(audit),
  ]);
}

function section(title: string, header: string[], rows: string[][]): string[] {
  return rows.length === 0 ? [] : [`${title}:`, ...table([header, ...rows]).map((line) => `  ${line}`)];
}

function matchingRows({ judge, gamma, pairs }: JudgeAudit): string[][] {
  return pairs.flatMap(({ group, matching }) => {
    if (!matching) return [];
    const { agreement, kappa, precision, recall, f1 } = matching;
    const figures = [kappa, precision, recall, f1].map(figure);
    return [[judge, group, `${matching.pairs}`, `${gamma}`, estimateText(agreement), ...figures]];
  });
}

function gammaRows({ judge, pairs }: JudgeAudit): string[][] {
  return pairs.flatMap(({ group, matching }) => {
    const best = matching?.best;
    return best ? [[judge, group, `${best.gamma}`, figure(best.f1), best.stable.join(" to ")]] : [];
  });
}

function gradedRows({ judge, pairs }: JudgeAudit): string[][] {
  return pairs.flatMap(({ group, graded }) =>
    graded ? [[judge, group, `${graded.pairs}`, ...cellsOf(graded)]] : [],
  );
}

function preferenceRows({ judge, preferences }: JudgeAudit): string[][] {
  return preferences.map((one) => [
    judge,
    one.metric,
    `${one.preferences}`,
    estimateText(one.agreement),
    `${one.undecided}`,
  ]);
}

function runRow({ run, judge, judgeRuns, gamma, replies }: RunsAudit["runs"][number]): string[] {
  return [run, judge, `${judgeRuns}`, `${gamma ?? "default"}`, `${replies}`];
}

function concordanceRows(name: string, { replies, pairs, w }: Concordance): string[][] {
  return pairs.map((pair, index) => [
    ...(index === 0 ? [name, `${replies}`, figure(w)] : ["", "", ""]),
    pair.between.join(" and "),
    ...cellsOf(pair),
  ]);
}

function cellsOf({ pearson, spearman, kendall }: Partial<Correlation>): string[] {
  return [pearson, spearman, kendall].map(figure);
}

function figure(value: number | undefined): string {
  return value?.toFixed(3) ?? "-";
}

function notesOf({
  judges,
  ties,
  runs = [],
  acrossRuns = [],
  acrossMetrics = [],
  run,
  usage,
}: Audit): string[] {
  const matching = judges[0]?.pairs[0]?.matching;
  const [matches, others] = matching ? [matching.matches, matching.pairs - matching.matches] : [0, 0];
  const shared = acrossRuns.at(-1)?.replies ?? Number.POSITIVE_INFINITY;
  return [
    matching?.best &&
      "The best gamma was chosen on these labels, so expect a lower F1 on new ones. --gamma applies it.",
    matching &&
      Math.min(matches, others) < FEW_LABELS &&
      `With ${counted(matches, "match", "matches")} and ${counted(others, "non-match", "non-matches")}, label at least ${FEW_LABELS} of each before changing gamma.`,
    ties > 0 && `Left out: ${counted(ties, "preference")} for neither flow.`,
    runs.some(({ replies }) => replies > shared) &&
      "Runs are compared only on the replies that all of them hold.",
    [...acrossRuns, ...acrossMetrics].some(({ w }) => w === undefined) &&
      "A dash stands where a score is missing, or is the same for every reply.",
    ...judges.flatMap(({ judge, labels, scored, errors, firstError, stopped }) => [
      scored < labels &&
        `Incomplete: ${judge} scored ${scored} of ${counted(labels, "label")}. Run the command again to do the rest.`,
      errors > 0 && `${judge}: ${counted(errors, "label")} failed. The first: ${firstError}`,
      stopped && `Stopped: ${stopped}`,
    ]),
    run && !usage?.isDryRun && `The judge's replies are saved in ${run}`,
  ].filter((note) => typeof note === "string");
}
