import { lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { Engine } from "../engine/engine.ts";
import { readyPython, systemPython } from "../engine/set-up.ts";
import { replyCacheFile } from "../model/layers/cache.ts";
import { PROVIDERS } from "../model/providers.ts";
import { cacheFolder } from "../support/cache-folder.ts";
import { sum } from "../support/collections.ts";
import { messageOf } from "../support/errors.ts";
import { VERSION } from "../support/version.ts";

const KEY_VARIABLES = [...Object.values(PROVIDERS).flatMap(({ keyVariables }) => keyVariables), "HF_TOKEN"];

export interface Checkup {
  guidepath: string;
  node: string;
  platform: string;
  /** The Python that a first use would set the engine up with. */
  python: { command: string; version: string } | null;
  engine:
    | { state: "ready"; python: string; torch: string; device: string }
    | { state: "broken"; python: string; reason: string }
    | { state: "not set up" };
  /** Whether each variable is set. */
  keys: Record<string, boolean>;
  /** The engine's environment, fetched data sets and, unless they have been moved, the replies. */
  cache: Place;
  replies: Place;
}

interface Place {
  path: string;
  bytes: number;
}

/** What this machine has. It installs nothing, writes nothing and asks no server. */
export async function doctor(): Promise<Checkup> {
  return {
    guidepath: VERSION,
    node: process.versions.node,
    platform: `${process.platform} ${process.arch}`,
    python: systemPython() ?? null,
    engine: await engineState(),
    keys: Object.fromEntries(KEY_VARIABLES.map((name) => [name, Boolean(process.env[name]?.trim())])),
    cache: placeOf(cacheFolder()),
    replies: placeOf(replyCacheFile()),
  };
}

async function engineState(): Promise<Checkup["engine"]> {
  const python = readyPython();
  if (python === undefined) return { state: "not set up" };
  await using engine = new Engine();
  try {
    return { state: "ready", python, ...(await engine.call("survey", {})) };
  } catch (error) {
    return { state: "broken", python, reason: messageOf(error) };
  }
}

function placeOf(path: string): Place {
  return { path, bytes: bytesIn(path) };
}

/** Links are not followed: a virtual environment has one to its own libraries. What cannot be read counts as nothing. */
function bytesIn(path: string): number {
  try {
    const entry = lstatSync(path);
    return entry.isDirectory() ? sum(readdirSync(path).map((name) => bytesIn(join(path, name)))) : entry.size;
  } catch {
    return 0;
  }
}
