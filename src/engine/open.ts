import { InputError } from "../support/errors.ts";
import { type Engine, EngineError } from "./engine.ts";
import { Tokenizer } from "./tokenizer.ts";
import type { LoadedModel, LoadRequest, Source } from "./verbs.ts";

/** A model that is known, at one revision, but whose weights are not yet loaded. */
export interface KnownModel extends Source {
  tokenizer: Tokenizer;
}

export async function describeModel(engine: Engine, { source, revision }: Source): Promise<KnownModel> {
  const description = await engine.call("describe", { source, revision }).catch(blame(source));
  return { source, revision: description.revision, tokenizer: new Tokenizer(description) };
}

export function loadModel(
  engine: Engine,
  { source, revision }: Source,
  request: Omit<LoadRequest, keyof Source>,
): Promise<LoadedModel> {
  return engine.call("load", { source, revision, ...request }).catch(blame(request.adapter ?? source));
}

/** A model that will not open is nearly always a wrong name, a damaged folder or an absent device. */
function blame(name: string): (error: unknown) => never {
  return (error) => {
    if (!(error instanceof EngineError) || error.isOutOfMemory) throw error;
    throw new InputError({
      problem: `The model ${name} cannot be opened: ${error.reason}.`,
      fix: "Check its name or folder, --device and the network. A gated model needs HF_TOKEN.",
    });
  };
}
