import { readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { z } from "zod";
import { RECORD_FILE, RUN_FOLDER } from "../../benchmark/source.ts";
import { getOrSet, unique } from "../../support/collections.ts";
import { StoppedError } from "../../support/errors.ts";
import { extensionOf, kindOf, readText, writeJson, writeText } from "../../support/files.ts";
import { hashOf } from "../../support/hash.ts";
import { fileIn } from "../../support/inside.ts";
import { lockFolder } from "../../support/lock.ts";
import { FORMAT, readRecord, refuseNewer } from "../../support/stored.ts";
import { TREE_EXTENSIONS, TREE_FOLDERS } from "../../tree/read.ts";
import { type BuildRecord, readBuildRecord, recordText } from "./record.ts";

export const CHANGES_FILE = `${RUN_FOLDER}/changes.json`;

const STATED_FORMAT = /^[ {"]*format"?: *(\d+)/m;

/** `was` is the hash of the file that is replaced. Both it and `text` are null for no file. */
const changesSchema = z.object({
  changes: z.array(z.object({ path: z.string(), was: z.string().nullable(), text: z.string().nullable() })),
});
type Change = z.output<typeof changesSchema>["changes"][number];

/** A benchmark's folder during a build. Paths are from its top. Changes are held back until `commit`. */
export class BuildFolder {
  readonly root: string;
  readonly record: BuildRecord;
  readonly #found = new Map<string, string | undefined>();
  readonly #staged = new Map<string, string | undefined>();

  constructor(root: string) {
    this.root = root;
    this.record = readBuildRecord(fileIn(root, RECORD_FILE));
    // A build passes over a tree that it cannot read, and would take a newer one's cases out.
    const files = TREE_FOLDERS.flatMap((folder) => this.list(folder)).map((path) => this.fileOf(path));
    for (const file of files.filter((one) => TREE_EXTENSIONS.includes(extensionOf(one))))
      refuseNewer(file, Number(STATED_FORMAT.exec(readText(file))?.[1] ?? FORMAT));
  }

  fileOf(path: string): string {
    return fileIn(this.root, path);
  }

  read(path: string): string | undefined {
    return this.#staged.has(path) ? this.#staged.get(path) : this.#original(path);
  }

  list(folder: string): string[] {
    const names = kindOf(this.fileOf(folder)) === "folder" ? readdirSync(this.fileOf(folder)) : [];
    const paths = [...names.map((name) => `${folder}/${name}`), ...this.#staged.keys()];
    const isThere = (path: string): boolean =>
      this.#staged.has(path)
        ? this.#staged.get(path) !== undefined
        : kindOf(join(this.root, path)) === "file";
    return unique(paths)
      .filter((path) => dirname(path) === folder && !path.includes("/.") && isThere(path))
      .sort();
  }

  /** Whether a person wrote or edited what is there. */
  isTheirs(path: string): boolean {
    const text = this.read(path);
    return text !== undefined && hashOf(text) !== this.record.files.get(path);
  }

  /** Whether a person deleted or moved what we wrote. */
  isTaken(path: string): boolean {
    return this.record.files.has(path) && this.read(path) === undefined;
  }

  /** Writes a file or, with no text, removes it. A person's file is left alone, and the answer is false. */
  put(path: string, text: string | undefined): boolean {
    if (this.isTheirs(path) && this.read(path) !== text) return false;
    if (text === undefined) this.record.files.delete(path);
    else this.record.files.set(path, hashOf(text));
    this.replace(path, text);
    return true;
  }

  /** For a file that is nobody's to edit, or whose edits the new text has taken in. */
  replace(path: string, text: string | undefined): void {
    this.#original(path);
    this.#staged.set(path, text);
  }

  /** All changes are written down first. Otherwise a build that was killed half-way through would leave files
   *  that its record does not know, and the next would take them for a person's. */
  commit(): void {
    using _lock = lockFolder(this.root);
    this.replace(RECORD_FILE, recordText(this.record));
    const changes = [...this.#staged]
      .filter(([path, text]) => text !== this.#original(path))
      .map(([path, text]): Change => ({ path, was: hashOrNull(this.#original(path)), text: text ?? null }));
    const overtaken = changes.find((change) => !stillApplies(this.root, change));
    if (overtaken) {
      throw new StoppedError(
        `${this.fileOf(overtaken.path)} was edited during the build, so nothing was written. The replies are saved: run the command again.`,
      );
    }
    writeJson(this.fileOf(CHANGES_FILE), { format: FORMAT, changes });
    applyChanges(this.root);
    for (const [path, text] of this.#staged) this.#found.set(path, text);
  }

  #original(path: string): string | undefined {
    return getOrSet(this.#found, path, () => textAt(this.fileOf(path)));
  }
}

/** Carries out the rest of the changes that a killed build wrote down. */
export function finishChanges(root: string): void {
  if (kindOf(fileIn(root, CHANGES_FILE)) === undefined) return;
  using _lock = lockFolder(root);
  applyChanges(root);
}

function applyChanges(root: string): void {
  const list = fileIn(root, CHANGES_FILE);
  for (const change of readRecord(list, changesSchema).changes) {
    if (!stillApplies(root, change)) continue;
    const file = fileIn(root, change.path);
    if (change.text === null) rmSync(file, { force: true });
    else writeText(file, change.text);
  }
  rmSync(list);
}

function stillApplies(root: string, { path, was }: Change): boolean {
  return hashOrNull(textAt(fileIn(root, path))) === was;
}

function textAt(file: string): string | undefined {
  return kindOf(file) ? readText(file) : undefined;
}

function hashOrNull(text: string | undefined): string | null {
  return text === undefined ? null : hashOf(text);
}
