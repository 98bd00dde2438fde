import { z } from "zod";
import { Failure, type FailureKind } from "../failure.ts";

export interface Refusal {
  status: number;
  headers?: Record<string, string | string[] | undefined>;
  body: string;
}

const LONGEST_MESSAGE = 400;

// Servers agree on little but the status, so the rest is told from their codes and words.
const NO_QUOTA =
  /insufficient_quota|credit balance|billing_(hard_limit|not_active)|usage limits|"quota\w*": *"\w*PerDay/;
const BAD_KEY = /API_KEY_INVALID|invalid_api_key|API key (not valid|expired)/i;
const NO_MODEL = /model_not_found|(invalid|unknown|no such) model|model \S+ (not found|does not exist)/i;
export const TOO_LONG =
  /context[ _](length|window|size|limit)|too long|request too large|exceeds the maximum number of tokens|maximum model length|output limit was reached/i;
const FILTERED = /content[ _](filter|policy|management)|invalid_prompt|flagged/i;

const describedSchema = z.object({ message: z.string(), param: z.string().nullish().catch(undefined) });
const worded = z.string().transform((message) => ({ message, param: undefined }));
/** How FastAPI, which many servers are built on, lists the faults of a request. */
const listed = z
  .array(z.object({ loc: z.array(z.unknown()), msg: z.string() }))
  .transform((faults) => faults.map(({ loc, msg }) => `${loc.join(".")}: ${msg}`).join("; "))
  .pipe(worded);
const complaintSchema = z.union([
  z.object({ error: z.union([describedSchema, worded]) }).transform(({ error }) => error),
  z.object({ detail: z.union([listed, worded]) }).transform(({ detail }) => detail),
  describedSchema,
]);

/** What an HTTP error means for the request and for the run. */
export function failureOf(refusal: Refusal, redact = (text: string): string => text): Failure {
  const { status, headers = {}, body } = refusal;
  const { message: words, param } = complaintIn(body);
  const [kind, advice] = diagnose(refusal, words);
  const said = status >= 300 && status < 400 ? `Moved to ${String(headers.location).split("?")[0]}` : words;
  const message = [`HTTP ${status}${said ? ":" : "."}`, excerpt(redact(said)), advice]
    .filter(Boolean)
    .join(" ");
  const isTooLong = kind === "case" && (status === 413 || TOO_LONG.test(words));
  return new Failure(kind, message, { waitMs: waitOf(refusal), parameter: param ?? undefined, isTooLong });
}

/** A server's words as one short sentence. Keys must be struck out first, or half of one might be left. */
export function excerpt(text: string): string {
  const line = text.replace(/\s+/g, " ").trim();
  if (line.length > LONGEST_MESSAGE) return `${line.slice(0, LONGEST_MESSAGE)}…`;
  return line.replace(/[^.!?]$/, "$&.");
}

export function complaintIn(body: string): { message: string; param?: string | null } {
  try {
    return complaintSchema.parse(JSON.parse(body));
  } catch {
    return { message: body };
  }
}

function diagnose({ status, body }: Refusal, words: string): [FailureKind, string?] {
  if (status < 400) return ["fatal", "Redirects are not followed, so name the address that answers."];
  if (status === 401 || (status < 500 && BAD_KEY.test(body))) {
    return ["fatal", "Check the key. A URL gets one through --header-env."];
  }
  if (status === 402 || (status < 500 && NO_QUOTA.test(body))) {
    return ["fatal", "When there is quota again, the same command resumes."];
  }
  if (status === 404 || status === 405 || (status < 500 && NO_MODEL.test(body))) {
    return ["fatal", "Check the model's name, and the server's address."];
  }
  // OpenAI gives 429 for a request that is larger than a whole minute's allowance.
  if (status === 429) return [/request too large/i.test(words) ? "case" : "busy"];
  if (status === 529) return ["busy"];
  if (status === 408 || status === 409 || status > 501) return ["fault"];
  if (status === 413 || (status < 500 ? TOO_LONG : /context[ _](length|size)/i).test(words)) return ["case"];
  if (status >= 500) return ["fault"];
  if (FILTERED.test(body)) return ["case"];
  return [status === 403 || status === 407 ? "fatal" : "refused"];
}

/** Nothing, if the server names no wait or one that is of no use. */
function waitOf({ headers = {}, body }: Refusal): number | undefined {
  const after = String(headers["retry-after"]);
  // The server's clock, where it tells the time, since ours may differ.
  const now = Date.parse(String(headers.date)) || Date.now();
  const waits = [
    Number(headers["retry-after-ms"]),
    Number(after) * 1000,
    /[a-z]{3}/i.test(after) ? Date.parse(after) - now : Number.NaN,
    Number(/"retryDelay": *"([\d.]+)s"/.exec(body)?.[1]) * 1000,
  ];
  return waits.find((wait) => wait > 0 && Number.isFinite(wait));
}
