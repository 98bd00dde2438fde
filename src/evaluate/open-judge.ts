import type { Engine } from "../engine/engine.ts";
import type { Judge } from "../judge/judge.ts";
import { lexicalJudge } from "../judge/lexical.ts";
import { LOCAL_ENCODER, localJudge } from "../judge/local.ts";
import type { EvalSettings } from "./settings.ts";

export async function openJudge(engine: Engine, settings: EvalSettings): Promise<Judge> {
  if (settings.judge === "lexical") return lexicalJudge;
  const { openSentenceEncoder } = await import("../engine/encoder.ts");
  return localJudge(await openSentenceEncoder(engine, LOCAL_ENCODER, settings));
}
