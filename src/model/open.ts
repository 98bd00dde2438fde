import type { Engine } from "../engine/engine.ts";
import type { Placement } from "../engine/verbs.ts";
import { Calls } from "./calls.ts";
import type { OpenModel } from "./model.ts";
import { callSettingsSchema } from "./settings.ts";
import type { ModelSpec } from "./spec.ts";

/** A model whose replies are not saved. */
export function openModel(spec: ModelSpec, engine: Engine, placement: Placement): Promise<OpenModel> {
  return new Calls(callSettingsSchema.parse({ ...placement, cache: false }), { engine }).open(spec, "model");
}
