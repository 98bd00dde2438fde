import { z } from "zod";
import { InputError } from "../../support/errors.ts";
import { readText } from "../../support/files.ts";
import { refuseNuls } from "../../support/garbled.ts";
import { parseJson } from "../../support/json.ts";
import { checkSize, LIMITS } from "../../support/limits.ts";
import type { RawReply } from "../backend.ts";
import { Failure } from "../failure.ts";
import { complaintIn, excerpt, failureOf } from "../remote/refusal.ts";
import type { BatchIntake } from "../usage.ts";
import { parseCustomId } from "./ids.ts";

const rowSchema = z.object({
  custom_id: z.string(),
  method: z.string().optional(),
  response: z.object({ status_code: z.int().default(200), body: z.unknown().optional() }).nullish(),
  error: z.unknown().optional(),
});
type Row = z.output<typeof rowSchema>;

const NOT_OUTPUT =
  "Give the batch's output or error file, whose lines are each a JSON object with `custom_id` and `response`.";

/** The output and error files of batches, in OpenAI's format. */
export class BatchAnswers {
  /** By key: a completion, or why there is none. */
  readonly #answers = new Map<string, unknown>();
  readonly #roles = new Set<string>();
  /** By key: how each reply that was taken ended. */
  readonly #taken = new Map<string, RawReply["ending"]>();
  #rows = 0;

  constructor(files: readonly string[]) {
    for (const file of files) this.#read(file);
  }

  covers(role: string): boolean {
    return this.#roles.has(role);
  }

  async take(key: string): Promise<RawReply | Failure | undefined> {
    const answer = this.#answers.get(key);
    if (answer === undefined || answer instanceof Failure) return answer;
    const { readCompletion } = await import("../remote/chat.ts");
    try {
      const reply = readCompletion(answer);
      this.#taken.set(key, reply.ending);
      return reply;
    } catch (error) {
      const failure =
        error instanceof Failure ? error : new Failure("fault", "Its body is not a chat completion.");
      this.#answers.set(key, failure);
      return failure;
    }
  }

  intake(wasAnswered: (key: string) => boolean): BatchIntake {
    const open = [...this.#answers].filter(([key]) => !this.#taken.has(key) && !wasAnswered(key));
    const failures = open.map(([, answer]) => answer).filter((answer) => answer instanceof Failure);
    return {
      rows: this.#rows,
      used: this.#answers.size - open.length,
      cutOff: [...this.#taken.values()].filter((ending) => ending === "length").length,
      failed: failures.length,
      firstFailure: failures[0]?.message,
      unknown: open.length - failures.length,
    };
  }

  #read(file: string): void {
    checkSize(file, LIMITS.jsonLinesMegabytes, "Split it, and give --batch-in each part.");
    const source = readText(file);
    refuseNuls(file, source);
    const lines = source.split("\n");
    let [rows, ours] = [0, 0];
    for (const [index, line] of lines.entries()) {
      if (line.trim() === "") continue;
      const row = parseRow(line);
      const place = { file, line: index + 1 };
      this.#rows++;
      if (row === undefined && index === lines.length - 1 && rows > 0) {
        this.#answers.set(file, new Failure("fault", `The last line of ${file} is incomplete.`));
        continue;
      }
      if (row === undefined)
        throw new InputError({ ...place, problem: "This is not a batch's row.", fix: NOT_OUTPUT });
      if (row.method && !row.response && !row.error) {
        throw new InputError({ ...place, problem: "This is a request, not its answer.", fix: NOT_OUTPUT });
      }
      const id = parseCustomId(row.custom_id);
      rows++;
      if (id) {
        ours++;
        this.#roles.add(id.role);
      }
      const key = id?.key ?? row.custom_id;
      const earlier = this.#answers.get(key);
      if (earlier === undefined || earlier instanceof Failure) this.#answers.set(key, answerIn(row));
    }
    if (rows > 0 && ours === 0) {
      throw new InputError({
        file,
        problem: "No row here answers a request that --batch-out wrote.",
        fix: "Keep each request's `custom_id` in its answer.",
      });
    }
  }
}

function parseRow(line: string): Row | undefined {
  try {
    return rowSchema.parse(parseJson(line, "This", NOT_OUTPUT));
  } catch {
    return undefined;
  }
}

/** OpenAI puts a refusal in the response's body, and vLLM in `error`. An expired request has no response. */
function answerIn({ response, error }: Row): unknown {
  const { status_code: status = 200, body } = response ?? {};
  const complaint = JSON.stringify(error ?? body ?? "");
  if (status >= 300) return failureOf({ status, body: complaint });
  if (error) return new Failure("fault", excerpt(complaintIn(complaint).message));
  return body ?? new Failure("fault", "The row holds no response.");
}
