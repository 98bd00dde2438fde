import { CallError, TooLongError } from "./model.ts";

/** Why one attempt failed, by what can be done about it. */
export type FailureKind =
  /** No request will ever do better: a bad key, an unknown model, no quota. */
  | "fatal"
  /** This request never will, and others may: its prompt is too long, or was filtered. */
  | "case"
  /** Refused, and it is not known whether others would be. */
  | "refused"
  /** Refused for a parameter that is sent otherwise from now on. */
  | "amended"
  /** A rate limit, or an overloaded server. */
  | "busy"
  /** A server's error, or a broken connection. */
  | "fault"
  | "timeout"
  /** No connection could be made. */
  | "unreachable";

export interface FailureDetails {
  /** How long the server asked us to wait. */
  waitMs?: number;
  /** The parameter that the server blamed. */
  parameter?: string;
  /** Before a model's first reply, this points to a mistake in setting up, which waiting will not cure. */
  isFatalAtFirst?: boolean;
  isTooLong?: boolean;
}

export class Failure extends Error {
  override readonly name = "Failure";
  readonly kind: FailureKind;
  readonly details: FailureDetails;

  constructor(kind: FailureKind, message: string, details: FailureDetails = {}) {
    super(message);
    this.kind = kind;
    this.details = details;
  }

  /** What a caller is told once the request to this model is given up. */
  asCallError(model: string): CallError {
    return new (this.details.isTooLong ? TooLongError : CallError)(`${model}: ${this.message}`);
  }
}
