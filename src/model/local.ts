import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Engine } from "../engine/engine.ts";
import { describeModel, loadModel } from "../engine/open.ts";
import { type Continuation, MOST_ROWS, type Sampled, Sampler } from "../engine/sampler.ts";
import type { LoadedModel, Placement, Source } from "../engine/verbs.ts";
import { batched } from "../support/batched.ts";
import { getOrSet } from "../support/collections.ts";
import { kindOf } from "../support/files.ts";
import { seedOf } from "../support/random.ts";
import type { Backend, RawReply } from "./backend.ts";
import { type ChatRequest, TooLongError } from "./model.ts";
import type { LocalSpec } from "./spec.ts";

const DEFAULT_MAX_TOKENS = 1024;
/** A prompt that leaves less than this of the context does not fit. */
const LEAST_REPLY_TOKENS = 64;

/** A model in the engine. Its weights load at the first request, and concurrent requests run as batches. */
export async function openLocal(engine: Engine, spec: LocalSpec, placement: Placement): Promise<Backend> {
  const known = await describeModel(engine, spec.base);
  const { tokenizer } = known;
  let loading: Promise<{ loaded: LoadedModel; sampler: Sampler }> | undefined;
  const queues = new Map<string, (continuation: Continuation) => Promise<Sampled>>();

  async function send(request: ChatRequest): Promise<RawReply> {
    const { messages, maxTokens = DEFAULT_MAX_TOKENS, temperature = 0, topP = 1, topK, repeat } = request;
    const prompt = tokenizer.prompt(messages);
    const problem = misfitOf(prompt.length, maxTokens);
    if (problem) throw new TooLongError(problem);
    loading ??= loadModel(engine, known, { kind: "causal", adapter: spec.adapter, ...placement }).then(
      (loaded) => ({
        loaded,
        sampler: new Sampler(engine, loaded, tokenizer),
      }),
    );
    const { sampler } = await loading;
    const queue = getOrSet(queues, `${temperature} ${topP}`, () =>
      batched(
        (batch: Continuation[]) => sampler.sample(batch, { temperature, topP }),
        (waiting) => sampler.batchSize(waiting),
      ),
    );
    const { text, isFinished, tokens } = await queue({
      prompt,
      maxTokens,
      seed: seedOf(repeat ?? 0, ...prompt.slice(-512)),
    });
    return {
      text,
      ending: isFinished ? "stop" : "length",
      tokens: { input: prompt.length, output: tokens.length },
      sentAs: topK === undefined ? {} : { top_k: null },
    };
  }

  function misfitOf(length: number, maxTokens = DEFAULT_MAX_TOKENS): string | undefined {
    if (length + Math.min(maxTokens, LEAST_REPLY_TOKENS) <= tokenizer.contextTokens) return undefined;
    return `The prompt has ${length} tokens, and ${spec.name} takes ${tokenizer.contextTokens} with its reply.`;
  }

  return {
    send,
    misfit: ({ messages, maxTokens }) => misfitOf(tokenizer.prompt(messages).length, maxTokens),
    countTokens: (messages) => tokenizer.prompt(messages).length,
    identity: {
      base: identityOf(known),
      adapter: spec.adapter && identityOf({ source: spec.adapter }),
      ...placement,
    },
    canChange: false,
    // A second batch waits while the first is being judged.
    concurrency: 2 * MOST_ROWS,
    async [Symbol.asyncDispose]() {
      // Whatever failed has been reported by `send`, and a dead engine holds nothing.
      const closing = loading;
      loading = undefined;
      queues.clear();
      await closing
        ?.then(async ({ loaded, sampler }) => {
          await sampler.cache.forget();
          await engine.call("release", { handle: loaded.model });
        })
        .catch(() => {});
    },
  };
}

/** A hub model is known by its commit. A folder's weights can be replaced in place, so its files count. */
export function identityOf({ source, revision }: Source): unknown {
  if (kindOf(source) !== "folder") return { source, revision };
  const files = readdirSync(source).filter((name) => /\.(json|jinja|safetensors|bin)$/.test(name));
  const stamps = files.sort().map((name) => {
    const { size, mtimeMs } = statSync(join(source, name));
    return [name, size, mtimeMs];
  });
  return { source, files: stamps };
}
