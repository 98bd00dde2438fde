/** Something wrong with what the user gave us: where it is, what it is and how to mend it. */
export interface Problem {
  file?: string;
  line?: number;
  problem: string;
  fix: string;
}

export function describeProblem({ file, line, problem, fix }: Problem): string {
  const place = file === undefined ? "" : `${file}${line === undefined ? "" : `:${line}`}: `;
  return `${place}${problem} ${fix}`;
}

const MOST_PROBLEMS_IN_A_MESSAGE = 20;

/** Bad usage or input. The command line exits with status 2. */
export class InputError extends Error {
  override readonly name = "InputError";
  readonly problems: readonly Problem[];

  constructor(problems: Problem | readonly Problem[]) {
    const all = [problems].flat();
    const lines = all.slice(0, MOST_PROBLEMS_IN_A_MESSAGE).map(describeProblem);
    if (all.length > lines.length) lines.push(`…and ${all.length - lines.length} more problems.`);
    super(lines.join("\n"));
    this.problems = all;
  }
}

export function damaged(file: string, format: string): InputError {
  return new InputError({
    file,
    problem: `The file is damaged, or is not ${format}.`,
    fix: "Download or export it again.",
  });
}

/** Work stopped for a reason outside the input. What was finished is saved; the exit status is 3. */
export class StoppedError extends Error {
  override readonly name: string = "StoppedError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** For other programs' words, which may quote the URL of a proxy, a mirror or a package index. */
export function withoutCredentials(text: string): string {
  return text.replace(/(:\/\/)[^\s/]*@/g, "$1[key]@").replace(/(:\/\/[^\s?]{1,2000}\?)[^\s'")]+/g, "$1[key]");
}

export function codeOf(error: unknown): unknown {
  return Object(error).code;
}

const NO_ROOM = new Map<unknown, string>([
  ["ENOSPC", "the disk is full"],
  ["EDQUOT", "your disk quota is used up"],
  ["EFBIG", "it would pass the limit on a file's size"],
]);
export const MAKE_ROOM = "What was saved before is whole. Make room, and run the command again.";

/** Nothing, if the error has another cause. */
export function fullDiskError(
  error: unknown,
  file: string = Object(error).path ?? "A file",
): StoppedError | undefined {
  const cause = NO_ROOM.get(codeOf(error));
  return cause === undefined
    ? undefined
    : new StoppedError(`${file} could not be written: ${cause}. ${MAKE_ROOM}`);
}

/** For a value that an earlier check guarantees. Its absence is our bug, never the user's. */
export function present<T>(value: T | undefined | null): T {
  if (value === undefined || value === null) throw new Error("A value that should exist is missing.");
  return value;
}
