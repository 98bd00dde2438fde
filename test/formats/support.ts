import { parquetWriteBuffer } from "hyparquet-writer";
import { readBenchmark } from "../../src/benchmark/read.ts";
import { project } from "../support/project.ts";

/** Every row here is invented. */
export const MEDGUIDE = [2, 4, 8].map((count, index) => {
  const options = Array.from({ length: count }, (_, option) => `Plan ${option + 1}`);
  return {
    disease: `demo_${index}`,
    profile: `Patient number ${index} has a small mass.`,
    options,
    answer: "B",
    answer_text: "Plan 2",
    path: ["Small mass", `Stage ${index}`, "Plan 2"],
    prompt: `Patient number ${index}. RENDERED ${options}`,
  };
});

/** Strings, and lists of them, as the hub's Parquet files have them. */
export function parquet(rows) {
  const text = (name) => ({ name, type: "BYTE_ARRAY", converted_type: "UTF8", repetition_type: "REQUIRED" });
  const list = (name) => [
    { name, converted_type: "LIST", repetition_type: "OPTIONAL", num_children: 1 },
    { name: "list", repetition_type: "REPEATED", num_children: 1 },
    text("element"),
  ];
  const names = Object.keys(rows[0]);
  const columns = names.flatMap((name) => (Array.isArray(rows[0][name]) ? list(name) : text(name)));
  const schema = [{ name: "root", num_children: names.length }, ...columns];
  const columnData = names.map((name) => ({ name, data: rows.map((row) => row[name]) }));
  return Buffer.from(parquetWriteBuffer({ schema, columnData }));
}

/** As Excel saves it. */
export function csv(rows) {
  const cell = (value) => `"${String(value).replaceAll('"', '""')}"`;
  return `\ufeff${rows.map((cells) => `${cells.map(cell).join(",")}\r\n`).join("")}`;
}

export function benchmarkOf(name, content, options) {
  return readBenchmark(project({ [name]: content }).path(name), options);
}

/** Each problem of a file that must be refused, as "line: problem". */
export async function faultsOf(name, content) {
  const { problems } = await benchmarkOf(name, content).catch((error) => error);
  return problems.map(({ line, problem }) => `${line}: ${problem}`);
}

/** A field of a judge's prompt. */
export function shown(prompt, name) {
  const json = new RegExp(`^${name}: (.*)$`, "m").exec(prompt)?.[1];
  return json && JSON.parse(json);
}
