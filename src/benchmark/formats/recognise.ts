import { readCells } from "../cells.ts";
import type { LeftOut } from "../left-out.ts";
import type { Row, Rows } from "../row.ts";
import { mapRows, placeOfRow, readRows } from "../rows.ts";
import { headerAmong } from "../table.ts";
import type { Source } from "./format.ts";
import { columnsOf, type RowFormat } from "./format.ts";
import { guidelineQa } from "./guideline-qa.ts";
import { guider, multipleChoice, pubMedQa } from "./multiple-choice.ts";
import { cancerGuide, medGuide, realMedQa } from "./published.ts";

export const OUR_FORMAT = "guidepath";
const OUR_HEADER = ["vignette"];

/** One whose columns include another's comes before it. */
const FORMATS = [medGuide, realMedQa, cancerGuide, guider, pubMedQa, multipleChoice, guidelineQa];
const HEADERS = [OUR_HEADER, ...FORMATS.flatMap(({ headers }) => headers)];

/** The rows of one data set's files, in whichever format their columns show. */
export async function readCaseFiles(
  files: readonly string[],
  allRows: boolean,
): Promise<Omit<Source, "file" | "folder">> {
  const found: Rows[] = [];
  for (const file of files) found.push(await readRows(file, HEADERS));
  const records = found.flatMap(({ rows }) => rows);
  const problems = found.flatMap((one) => one.problems);
  const format = formatOf(records);
  const excluded: LeftOut[] = [];

  const rows = mapRows(records, problems, (row, index): Row | undefined => {
    if (format === undefined)
      return found[0]?.isTable ? { ...row, content: readCells(Object(row.content)) } : row;
    const content = format.caseOf(columnsOf(row.content), { file: row.file, number: index + 1, allRows });
    if (!("excluded" in content)) return { ...row, content };
    excluded.push({ ...placeOfRow(row), reason: content.excluded });
    return undefined;
  });
  const notes = found.flatMap((one) => one.notes ?? []);
  return { format: format?.name ?? OUR_FORMAT, rows, problems, excluded, notes };
}

/** Nothing stands for our own format. All rows count, since one may leave out a column that is empty. */
function formatOf(rows: readonly Row[]): RowFormat | undefined {
  const columns = new Set<string>();
  for (const { content } of rows) {
    if (typeof content === "object") for (const name in content) columns.add(name);
  }
  if (headerAmong([...columns], [OUR_HEADER])) return undefined;
  return FORMATS.find(({ headers }) => headerAmong([...columns], headers));
}
