import { join } from "node:path";
import type { Case } from "../../benchmark/case.ts";
import { fieldNamed, parseCase } from "../../benchmark/fields.ts";
import { OUR_FORMAT } from "../../benchmark/formats/recognise.ts";
import { type Benchmark, readBenchmark } from "../../benchmark/read.ts";
import { agrees, reviewOf, standingOf, treesOf } from "../../benchmark/standing.ts";
import { getOrSet } from "../../support/collections.ts";
import { InputError, present } from "../../support/errors.ts";
import { extensionOf, readText, writeText } from "../../support/files.ts";
import { hashOf } from "../../support/hash.ts";
import { languageOf } from "../../support/language.ts";
import { readTreeContent, type TreeContent } from "../../tree/content.ts";
import type { CaseChange, ReviewedCase } from "./api.ts";
import { requireVersion } from "./version.ts";

interface Reading {
  /** The file just before it was parsed, so that a change meanwhile is not missed. */
  text?: string;
  lines: string[];
  benchmark: Benchmark;
}

/** The cases under review. A person or a build may change the files too, so each request reads them anew, but
 *  parses only those that have changed: parsing all would be most of the wait after each verdict. */
export class CaseFile {
  readonly #path: string;
  readonly #treesByText = new Map<string, TreeContent>();
  #last?: Reading;

  constructor(path: string) {
    this.#path = path;
  }

  async benchmark(): Promise<Benchmark> {
    return (await this.#read()).benchmark;
  }

  async reviewed(isWanted: (one: Case) => boolean = () => true): Promise<ReviewedCase[]> {
    const { benchmark, lines } = await this.#read();
    const cases = benchmark.cases.filter(isWanted);
    const trees = treesOf({ ...benchmark, cases }, (file) =>
      getOrSet(this.#treesByText, readText(file), () => readTreeContent(file)),
    );
    return cases.map((one) => {
      const { id, language, tree, nodes, vignette, pathway, questions, options, outcome, facts } = one;
      return {
        ...{ id, language, tree, nodes, vignette, pathway, questions, options, outcome, facts },
        version: hashOf(lines[lineIndexOf(benchmark, one)] ?? ""),
        standing: standingOf(one, trees.get(tree ?? "")),
        review: reviewOf(one),
      };
    });
  }

  /** Rewrites the case's own line, and no other. */
  async change({ id, version, fields = {}, review }: CaseChange): Promise<void> {
    const { benchmark, lines: before } = await this.#read();
    const original = benchmark.cases.find((one) => one.id === id);
    const index = original ? lineIndexOf(benchmark, original) : -1;
    requireVersion(version, original ? hashOf(before[index] ?? "") : "");
    const row = JSON.parse(present(before[index]));
    for (const [field, value] of Object.entries({ ...fields, review })) {
      // The file may spell a field in its own letter case.
      row[Object.keys(row).find((key) => fieldNamed(key) === field) ?? field] = value ?? undefined;
    }
    const line = JSON.stringify(row);
    const { value, problems } = parseCase(JSON.parse(line));
    if (value === undefined) throw new InputError(problems);
    const changed: Case = { ...value, id, language: value.language ?? languageOf(value.vignette) };
    if (Object.keys(fields).length > 0) requireAgreement(benchmark, changed);

    const lines = before.with(index, line);
    const text = lines.join("\n");
    writeText(benchmark.file, text);
    const cases = benchmark.cases.map((one) => (one === original ? changed : one));
    this.#last = { text, lines, benchmark: { ...benchmark, cases } };
  }

  async #read(): Promise<Reading> {
    const text = this.#last && readText(this.#last.benchmark.file);
    if (this.#last && text === this.#last.text) return this.#last;
    const benchmark = await readBenchmark(this.#path);
    this.#last = { text, lines: editableText(benchmark).split("\n"), benchmark };
    return this.#last;
  }
}

function editableText({ file, origin }: Benchmark): string {
  const isLines = origin.format === OUR_FORMAT && [".jsonl", ".ndjson"].includes(extensionOf(file));
  const text = isLines ? readText(file) : undefined;
  if (text !== undefined && !text.trimStart().startsWith("[")) return text;
  throw new InputError({
    file,
    problem: "Review saves to the case file, and can write only our own JSON Lines.",
    fix: "Make a benchmark of it with `guidepath convert`, and review that.",
  });
}

function lineIndexOf(benchmark: Benchmark, clinicalCase: Case): number {
  return present(benchmark.placeOf(clinicalCase).line) - 1;
}

function requireAgreement({ folder }: Benchmark, changed: Case): void {
  if (changed.tree === undefined || changed.treeHash === undefined) return;
  if (agrees(changed, readTreeContent(join(folder, changed.tree)).tree)) return;
  throw new InputError({
    problem: "This case's facts, steps and outcome would not be those of a pathway of its tree.",
    fix: "Make them agree with the tree, edit the tree, or reject the case.",
  });
}
