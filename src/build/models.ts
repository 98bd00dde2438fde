import type { Calls } from "../model/calls.ts";
import type { Model } from "../model/model.ts";
import type { ModelSpec } from "../model/spec.ts";
import { present } from "../support/errors.ts";
import { hashOf } from "../support/hash.ts";
import type { BuildSettings } from "./settings.ts";

/** A local model's usual limit would cut off all but the smallest tree. */
const LOCAL_MAX_TOKENS = 8192;

export interface Models {
  author: Model;
  checker: Model;
  /** Names the two. What one pair of models failed at, another tries again. */
  hash: string;
  concurrency: number;
}

export async function openModels(
  calls: Calls,
  specs: readonly (ModelSpec | undefined)[],
  settings: BuildSettings,
): Promise<Models> {
  async function open(
    spec: ModelSpec,
    role: string,
  ): Promise<{ ask: Model; identity: unknown; concurrency: number }> {
    const model = await calls.open(spec, role);
    const maxTokens = settings.maxTokens ?? (spec.kind === "local" ? LOCAL_MAX_TOKENS : undefined);
    return { ...model, ask: (request) => model.ask({ ...request, maxTokens }) };
  }
  const author = await open(present(specs[0]), "model");
  // One model has one role, or a batch that answered its drafts would leave its checks to a live server.
  const checker = specs[1] ? await open(specs[1], "checker") : author;
  return {
    author: author.ask,
    checker: checker.ask,
    hash: hashOf([author.identity, checker.identity]),
    concurrency: Math.max(author.concurrency, checker.concurrency),
  };
}
