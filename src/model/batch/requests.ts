import { appendFileSync, closeSync, openSync, readSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, extname } from "node:path";
import { InputError } from "../../support/errors.ts";
import { kindOf, makeFolder, PRIVATE_FILE, writeText } from "../../support/files.ts";
import type { BatchFile } from "../usage.ts";

/** OpenAI's limits for one file, which must also hold one model only. */
const MOST_REQUESTS = 50_000;
const MOST_BYTES = 200_000_000;

interface Part extends BatchFile {
  bytes: number;
}

/** The input files of batches. Rows go to disk as they come, since each may hold a whole guideline. */
export class BatchRequests implements Disposable {
  readonly #file: string;
  readonly #parts: Part[] = [];
  #isFinished = false;

  constructor(file: string) {
    checkReplaceable(file);
    makeFolder(dirname(file));
    this.#file = file;
  }

  add(id: string, model: string, body: object): void {
    const row = `${JSON.stringify({ custom_id: id, method: "POST", url: "/v1/chat/completions", body })}\n`;
    const bytes = Buffer.byteLength(row);
    const last = this.#parts.findLast((part) => part.model === model);
    const part =
      last && last.requests < MOST_REQUESTS && last.bytes + bytes <= MOST_BYTES ? last : this.#start(model);
    appendFileSync(draftOf(part), row);
    part.requests++;
    part.bytes += bytes;
  }

  /** Puts the files in place. None of an earlier round is left, or it might be paid for again. */
  finish(): BatchFile[] {
    if (!this.#isFinished) {
      this.#isFinished = true;
      for (const part of this.#parts) renameSync(draftOf(part), part.file);
      if (this.#parts.length === 0) writeText(this.#file, "");
      for (let index = Math.max(1, this.#parts.length); holdsRequests(this.#nameOf(index)); index++) {
        rmSync(this.#nameOf(index));
      }
    }
    return this.#parts.map(({ file, model, requests }) => ({ file, model, requests }));
  }

  [Symbol.dispose](): void {
    for (const part of this.#parts) rmSync(draftOf(part), { force: true });
  }

  #start(model: string): Part {
    const part = { file: this.#nameOf(this.#parts.length), model, requests: 0, bytes: 0 };
    checkReplaceable(part.file);
    writeFileSync(draftOf(part), "", { mode: PRIVATE_FILE });
    this.#parts.push(part);
    return part;
  }

  #nameOf(index: number): string {
    const extension = extname(this.#file);
    const stem = this.#file.slice(0, this.#file.length - extension.length);
    return index === 0 ? this.#file : `${stem}.part${index + 1}${extension}`;
  }
}

function draftOf({ file }: Part): string {
  return `${file}.unfinished`;
}

/** A slip of one word would otherwise overwrite the answers that were paid for. */
function checkReplaceable(file: string): void {
  if (kindOf(file) === undefined || headOf(file) === "" || holdsRequests(file)) return;
  throw new InputError({
    file,
    problem: "This is not a file of requests, and it would be overwritten.",
    fix: "Choose another --batch-out.",
  });
}

function holdsRequests(file: string): boolean {
  return /^\{"custom_id":"[^"]+","method":"POST"/.test(headOf(file) ?? "");
}

function headOf(file: string): string | undefined {
  if (kindOf(file) !== "file") return undefined;
  const head = Buffer.alloc(200);
  const descriptor = openSync(file, "r");
  const length = readSync(descriptor, head);
  closeSync(descriptor);
  return head.toString("utf8", 0, length);
}
