import type { Engine } from "../engine/engine.ts";
import type { Placement } from "../engine/verbs.ts";
import type { OpenModel } from "./model.ts";
import type { ModelSpec } from "./spec.ts";

/** Each kind's libraries are slow to import, so only those in use are. */
export async function openModel(spec: ModelSpec, engine: Engine, placement: Placement): Promise<OpenModel> {
  if (spec.kind === "function") return (await import("./function.ts")).openFunctionModel(spec);
  if (spec.kind === "server") return (await import("./server.ts")).openServerModel(spec);
  return (await import("./local.ts")).openLocalModel(engine, spec, placement);
}
