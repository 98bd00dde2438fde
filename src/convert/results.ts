import type { Cell } from "../benchmark/delimited.ts";
import { readJsonRows } from "../benchmark/json-rows.ts";
import { type CaseResult, RESULTS_FILE } from "../evaluate/results.ts";
import { readManifest } from "../run/run-folder.ts";
import { InputError } from "../support/errors.ts";
import { kindOf } from "../support/files.ts";
import { fileIn } from "../support/inside.ts";
import type { Note } from "./contents.ts";

/** An evaluation's results, with a row for each model and case. A column that is empty throughout is left out. */
export function resultTable(run: string, note: Note): Cell[][] {
  const file = fileIn(run, RESULTS_FILE);
  const { rows, problems } = kindOf(file) ? readJsonRows(file) : { rows: [], problems: [] };
  if (rows.length === 0)
    throw new InputError({
      file: run,
      problem: "This run has no results.",
      fix: "Name a run of `eval`, and finish it.",
    });
  if (!readManifest(run)?.isFinished) note("This run is not finished, so results are missing.");
  for (const { line } of problems)
    note(`${file}:${line}: Left out: the line is damaged, or is still being written.`);
  const records = rows
    .map(({ content }) => recordOf(content as CaseResult))
    .sort((a, b) => `${a.model}\n${a.case}`.localeCompare(`${b.model}\n${b.case}`, "en", { numeric: true }));
  const columns = Object.keys(records[0] ?? {}).filter((column) =>
    records.some((record) => record[column] !== undefined),
  );
  note(
    `A table cannot hold the judge's score for each pair of steps, or each criterion's mark. They are in ${file}.`,
  );
  return [columns, ...records.map((record) => columns.map((column) => record[column]))];
}

function recordOf({ model, case: id, error, score, reply, dialogue }: CaseResult): Record<string, Cell> {
  const { pathway, grades, exam } = score ?? {};
  const outcome = exam ? undefined : score;
  return {
    model,
    case: id,
    form: score?.form,
    correct: outcome?.correct,
    outcomeScore: outcome?.outcomeScore,
    unsafe: outcome?.unsafe,
    pccDtw: pathway?.pccDtw,
    pccOt: pathway?.pccOt,
    pcsLnds: pathway?.pcsLnds,
    omission: pathway?.deviations.omission,
    skipping: pathway?.deviations.skipping,
    reversal: pathway?.deviations.reversal,
    redundancy: pathway?.deviations.redundancy,
    leftPathwayAt: pathway?.reference[pathway.departure ?? -1],
    grade: grades?.flow ?? grades?.answer,
    commonestGrade: grades?.commonest?.grade,
    points: exam?.points,
    finalPoints: exam?.finalPoints,
    mostPoints: exam?.mostPoints,
    answer: score?.answer,
    steps: outcome?.steps.join("\n"),
    pathway: pathway?.reference.join("\n"),
    reply: reply ?? dialogue?.map(({ speaker, text }) => `${speaker}: ${text}`).join("\n"),
    error,
  };
}
