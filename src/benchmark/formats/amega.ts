import { join } from "node:path";
import { z } from "zod";
import { InputError, type Problem } from "../../support/errors.ts";
import { kindOf } from "../../support/files.ts";
import { fileIn } from "../../support/inside.ts";
import { text } from "../../support/schema.ts";
import { type Case, type ExamQuestion, mostPointsOf } from "../case.ts";
import type { Row } from "../row.ts";
import { mapRows, readRows } from "../rows.ts";
import type { Source } from "./format.ts";
import { columnsOf, numberColumn, parseColumns } from "./format.ts";

const FILES = ["cases.csv", "questions.csv", "sections.csv", "criteria.csv"];
const IDS = ["case_id", "question_id", "section_id", "criteria_id"];
/** The published weights of one case sum to 49.99. */
const POINTS_TOLERANCE = 0.05;

const id = numberColumn(z.int());
/** `section_str` describes the ideal answer, so it is never read. */
const SCHEMAS = {
  cases: z.object({ case_title: text, case_str: text, case_score_possible: numberColumn().optional() }),
  questions: z.object({ question_str: text }),
  sections: z.object({ section_reask_str: text.optional() }),
  criteria: z.object({ criteria_str: text, criteria_score_possible: numberColumn() }),
};

interface Part<Fields> {
  row: Row;
  /** Its own id comes last. Ids restart inside each parent, so only all of them together name a row. */
  ids: number[];
  fields: Fields;
}

/** The folder of AMEGA's files: this one, or its `data`. */
export function amegaFolderAt(folder: string): string | undefined {
  const isAmega = (one: string): boolean => FILES.slice(2).some((name) => kindOf(join(one, name)));
  return [folder, join(folder, "data")].find(isAmega);
}

/** Joins the four tables into one case for each patient. */
export async function readAmega(folder: string): Promise<Source> {
  const problems: Problem[] = [];
  const keys = new Set([""]);

  /** Each table is read after that of its parents. */
  async function read<Schema extends z.ZodObject>(
    depth: number,
    schema: Schema,
  ): Promise<Part<z.output<Schema>>[]> {
    const idColumns = IDS.slice(0, depth + 1);
    const found = await readRows(fileIn(folder, FILES[depth] ?? ""), [idColumns]);
    problems.push(...found.problems);
    const idSchema = z.object(Object.fromEntries(idColumns.map((name) => [name, id])));
    const parts = mapRows(found.rows, problems, (row) => {
      const columns = columnsOf(row.content);
      const ids = Object.values(parseColumns(idSchema, columns));
      const refuse = (problem: string): InputError => new InputError({ problem, fix: "Correct its ids." });
      if (keys.has(ids.join())) throw refuse("An earlier row has the same ids.");
      if (!keys.has(ids.slice(0, -1).join())) throw refuse(`No row of ${FILES[depth - 1]} has its ids.`);
      keys.add(ids.join());
      return { row, ids, fields: parseColumns(schema, columns) };
    });
    return parts.sort((a, b) => Number(a.ids.at(-1)) - Number(b.ids.at(-1)));
  }
  const cases = await read(0, SCHEMAS.cases);
  const questions = await read(1, SCHEMAS.questions);
  const sections = await read(2, SCHEMAS.sections);
  const criteria = await read(3, SCHEMAS.criteria);

  const under = <Fields>(parent: Part<unknown>, parts: Part<Fields>[]): Part<Fields>[] =>
    parts.filter(({ ids }) => parent.ids.every((one, index) => ids[index] === one));
  const examOf = (patient: Part<unknown>): ExamQuestion[] =>
    under(patient, questions).map((question) => ({
      question: question.fields.question_str,
      sections: under(question, sections).map((section) => ({
        followUp: section.fields.section_reask_str?.replace(/^false$/i, "") || undefined,
        criteria: under(section, criteria).map(({ fields }) => ({
          text: fields.criteria_str,
          weight: fields.criteria_score_possible,
        })),
      })),
    }));

  const notes: string[] = [];
  const rows = cases.map((patient): Row => {
    const { case_title, case_str, case_score_possible: stated } = patient.fields;
    const exam = examOf(patient);
    const points = Number(mostPointsOf(exam).toFixed(2));
    if (Math.abs(points - (stated ?? points)) > POINTS_TOLERANCE) {
      notes.push(
        `${patient.row.file}:${patient.row.line}: This case's criteria give ${points} points, not ${stated}.`,
      );
    }
    // Its authors ask that it not be trained on.
    const content: Partial<Case> = {
      id: `amega-${patient.ids}`,
      vignette: case_str,
      outcome: case_title,
      examQuestions: exam,
      scoredAs: "amega",
      split: "test",
    };
    return { ...patient.row, content };
  });
  return { format: "AMEGA", file: folder, folder, rows, problems, notes };
}
