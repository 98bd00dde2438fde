import type { Engine } from "../engine/engine.ts";
import { InputError } from "../support/errors.ts";
import type { OnProgress } from "../support/progress.ts";
import type { Backend } from "./backend.ts";
import type { Keys } from "./remote/keys.ts";
import type { CallSettings } from "./settings.ts";
import { type ModelSpec, UNNAMED } from "./spec.ts";

const DEFAULT_CONCURRENCY = 8;

export interface BackendContext {
  settings: CallSettings;
  engine: Engine;
  keys: Keys;
  halt: AbortController;
  onProgress: OnProgress;
}

interface Shared {
  spec: ModelSpec;
  opening: Promise<Backend>;
  users: number;
}

/** A model in several roles is opened once: it has one set of weights, or one rate limit. */
export class Backends implements AsyncDisposable {
  readonly #context: BackendContext;
  readonly #shared = new Map<string, Shared>();

  constructor(context: BackendContext) {
    this.#context = context;
  }

  /** Disposing of the result frees the model, once no other role is using it. */
  async open(spec: ModelSpec): Promise<Backend> {
    const name = `${spec.kind}:${spec.name}`;
    const shared = this.#shared.get(name) ?? { spec, opening: openBackend(spec, this.#context), users: 0 };
    this.#shared.set(name, shared);
    if (spec.kind === "function" && shared.spec.kind === "function" && spec.answer !== shared.spec.answer) {
      throw new InputError({
        problem: `Two functions are named "${spec.name}", so their replies could not be told apart.`,
        fix: "Give each its own name.",
      });
    }
    const backend = await shared.opening;
    let isOpen = true;
    shared.users++;
    return {
      ...backend,
      async [Symbol.asyncDispose]() {
        if (!isOpen) return;
        isOpen = false;
        if (--shared.users === 0) await backend[Symbol.asyncDispose]();
      },
    };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    for (const { opening } of this.#shared.values()) {
      await (await opening.catch(() => undefined))?.[Symbol.asyncDispose]();
    }
  }
}

/** Each kind's libraries are slow to import, so only those in use are. */
async function openBackend(spec: ModelSpec, context: BackendContext): Promise<Backend> {
  const { settings, engine, keys, halt, onProgress } = context;
  const { device, precision, concurrency = DEFAULT_CONCURRENCY, timeout: timeoutSeconds } = settings;
  const patience = { concurrency, timeoutSeconds, halt, onProgress };
  switch (spec.kind) {
    case "local":
      return (await import("./local.ts")).openLocal(engine, spec, { device, precision });
    case "function":
      if (spec.name === UNNAMED && settings.modelVersion !== undefined) {
        throw new InputError({
          problem: "A function's replies are cached under its name and version, and this one has no name.",
          fix: "Give it one.",
        });
      }
      return (await import("./function.ts")).openFunction(spec, patience);
    case "remote":
      return (await import("./remote/open.ts")).openRemote(spec, keys.for(spec), patience);
  }
}
