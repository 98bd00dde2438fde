import type { Command } from "commander";
import { NO_PYTHON } from "../engine/set-up.ts";
import { describeProblem } from "../support/errors.ts";
import { type Checkup, doctor } from "../workflow/doctor.ts";
import { EXIT } from "./exit.ts";
import { addExample } from "./flags.ts";
import { type OutputFlags, paragraphs, print, table } from "./output.ts";

export function define(command: Command): void {
  addExample(command, "--json").action(async ({ json }: OutputFlags) => {
    const checkup = await doctor();
    print(checkup, json, linesOf);
    if (checkup.engine.state === "broken") process.exitCode = EXIT.checkFailed;
  });
}

function linesOf(checkup: Checkup): string[] {
  const { guidepath, node, platform, python, engine, keys, cache, replies } = checkup;
  const isReady = engine.state === "ready";
  const setKeys = Object.keys(keys).filter((name) => keys[name]);
  return paragraphs([
    table([
      ["guidepath", guidepath],
      ["Node", `${node}, on ${platform}`],
      ["Python", python ? `${python.version} (${python.command})` : "none of 3.11 or later on the path"],
      ["engine", isReady ? `ready: PyTorch ${engine.torch} in ${engine.python}` : engine.state],
      ["device", isReady ? engine.device : "unknown until the engine runs"],
      ["keys set", setKeys.join(", ") || "none"],
      ["cache", `${cache.path} (${sizeText(cache.bytes)})`],
      ["replies", `${replies.path} (${sizeText(replies.bytes)})`],
    ]),
    advice(checkup),
  ]);
}

function advice({ engine, python }: Checkup): string[] {
  if (engine.state === "ready") return [];
  if (engine.state === "broken") return [engine.reason];
  return python
    ? ["The first command that needs the engine will set it up, which downloads PyTorch."]
    : [describeProblem(NO_PYTHON)];
}

function sizeText(bytes: number): string {
  return bytes < 1e9 ? `${(bytes / 1e6).toFixed(1)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}
