import { readdirSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { z } from "zod";
import { readManifest } from "../run/run-folder.ts";
import { InputError } from "../support/errors.ts";
import { extensionOf, kindOf, readText } from "../support/files.ts";
import { fileIn, isInside } from "../support/inside.ts";
import { checkSize, LIMITS } from "../support/limits.ts";
import type { OnProgress } from "../support/progress.ts";
import { readRecord } from "../support/stored.ts";
import { TESTS, type TestName } from "./case.ts";
import { amegaFolderAt, readAmega } from "./formats/amega.ts";
import type { Source } from "./formats/format.ts";
import { OUR_FORMAT, readCaseFiles } from "./formats/recognise.ts";
import type { HubDataset } from "./hub.ts";
import { megaPartsAt } from "./mega-cdp/layout.ts";
import { readMegaCases } from "./mega-cdp/read.ts";
import { CASE_EXTENSIONS } from "./rows.ts";

export const CASE_FILE = "cases.jsonl";
export const MANIFEST_FILE = "benchmark.json";
/** Where `build` keeps its run, in the benchmark's folder. */
export const RUN_FOLDER = "build";
export const RECORD_FILE = `${RUN_FOLDER}/record.json`;

/** The hub keeps a Parquet copy of every public data set on this branch, whatever files its authors gave. */
const PARQUET_BRANCH = "refs/convert/parquet";
const ON_THE_HUB: Readonly<Partial<Record<TestName, HubDataset>>> = {
  medguide: { repository: "MedGUIDE/MedGUIDE-MCQA-8K", revision: "1460ec478280a7295040b92f7eb985327f77dcbe" },
  realmedqa: { repository: "k2141255/RealMedQA", revision: PARQUET_BRANCH },
  cancerguide: { repository: "microsoft/CancerGUIDE", revision: PARQUET_BRANCH },
};

/** Formats that are published as several files of one kind. In any other folder, one file may be a test split. */
const IN_SHARDS = ["MedGUIDE", "RealMedQA", "CancerGUIDE", "GuidelineQA"];

/** `path` is a case file, a folder, or a published test's name where no file has that name. */
export async function readSource(path: string, allRows: boolean, onProgress: OnProgress): Promise<Source> {
  const kind = kindOf(path);
  if (kind === undefined) return readNamed(path, allRows, onProgress);
  if (kind === "file") {
    const folder = dirname(path);
    if (basename(path) === CASE_FILE) requireKnownFormat(folder);
    const source = await readCaseFiles([path], allRows);
    const isPart = source.rows.length === 0 && amegaFolderAt(folder) === folder;
    return isPart ? readAmega(folder) : { ...source, file: path, folder };
  }
  requireKnownFormat(path);
  if (kindOf(join(path, CASE_FILE))) return readSource(fileIn(path, CASE_FILE), allRows, onProgress);
  if (megaPartsAt(path).length > 0) return readMegaCases(path);
  const amega = amegaFolderAt(path);
  if (amega) return readAmega(fileIn(path, relative(path, amega)));

  const shards = shardsIn(path);
  const { format } = shards[0] ? await readCaseFiles(shards.slice(0, 1), allRows) : { format: OUR_FORMAT };
  if (IN_SHARDS.includes(format))
    return { ...(await readCaseFiles(shards, allRows)), file: path, folder: path };
  throw new InputError({
    file: path,
    problem: `This folder has no ${CASE_FILE}.`,
    fix: "Name a benchmark's folder or a case file. `guidepath cases` makes one from a tree.",
  });
}

/** Refuses a benchmark that a newer guidepath made. */
export function requireKnownFormat(folder: string): void {
  if (kindOf(join(folder, MANIFEST_FILE))) readRecord(fileIn(folder, MANIFEST_FILE), z.object({}));
}

async function readNamed(name: string, allRows: boolean, onProgress: OnProgress): Promise<Source> {
  const test = testNamed(name);
  if (test === undefined)
    throw new InputError({ file: name, problem: "There is no such file or folder.", fix: "Check the path." });
  const dataset = ON_THE_HUB[test];
  if (dataset === undefined) {
    throw new InputError({
      problem: "AMEGA is not on the Hugging Face hub.",
      fix: "Run `git clone https://github.com/DATEXIS/AMEGA-benchmark amega`, and then this command again.",
    });
  }
  const { folder, files, commit } = await (await import("./hub.ts")).fetchDataset(dataset, onProgress);
  return {
    ...(await readCaseFiles(files, allRows)),
    file: folder,
    folder,
    hub: { ...dataset, revision: commit },
  };
}

function testNamed(name: string): TestName | undefined {
  return TESTS.find((test) => test === name.toLowerCase());
}

/** A folder's data files, from the first level that has any. A second kind would be the same rows again. */
function shardsIn(folder: string): string[] {
  let level = [folder];
  for (let depth = 0; depth < 3; depth++) {
    const entries = level.flatMap((one) =>
      readdirSync(one)
        .filter((name) => !/^\.|^node_modules$|^(?:dataset_infos?|package(?:-lock)?)\.json$/.test(name))
        .map((name) => join(one, name)),
    );
    const files = CASE_EXTENSIONS.map((extension) =>
      entries.filter((file) => extensionOf(file) === extension),
    );
    const found = files.find(({ length }) => length > 0);
    if (found) return found.sort().map((file) => fileIn(folder, relative(folder, file)));
    level = entries.filter((entry) => kindOf(entry) === "folder" && isInside(folder, entry));
  }
  return [];
}

/** Whether a path is meant as cases, and not as a tree or a folder of trees. */
export function holdsCases(path: string): boolean {
  const kind = kindOf(path);
  if (kind === undefined && testNamed(path)) return true;
  if (kind === "folder") {
    if (kindOf(join(path, CASE_FILE)) || megaPartsAt(path).length > 0 || amegaFolderAt(path)) return true;
    if (readdirSync(path).some((name) => /\.ya?ml$/i.test(name))) return false;
    return shardsIn(path).some((file) => basename(file) !== MANIFEST_FILE && holdsCases(file));
  }
  if (extensionOf(path) !== ".json") return CASE_EXTENSIONS.includes(extensionOf(path));
  checkSize(path, LIMITS.tableMegabytes);
  const source = readText(path);
  return source.trimStart().startsWith("[") || !/"nodes"\s*:\s*\{|"(?:root|resourceType)"\s*:/i.test(source);
}

export function isHalfBuilt(folder: string): boolean {
  const isBuilt = [MANIFEST_FILE, RECORD_FILE].some((path) => kindOf(join(folder, path)));
  const run = isBuilt ? readManifest(fileIn(folder, RUN_FOLDER)) : undefined;
  return run?.command === "build" && !run.isFinished;
}
