import { join, resolve } from "node:path";
import { z } from "zod";
import type { Source } from "../engine/verbs.ts";
import { readManifest } from "../run/run-folder.ts";
import { InputError } from "../support/errors.ts";
import { kindOf, readJson } from "../support/files.ts";
import { fileIn } from "../support/inside.ts";
import { parseOrThrow } from "../support/schema.ts";
import { ADAPTER_FOLDER, type AdapterRecord, readAdapterRecord } from "./adapter.ts";
import type { ModelFunction } from "./model.ts";
import { baseUrlOf, isProvider, type ProviderName, plainUrl, secretInUrl } from "./providers.ts";

export interface LocalSpec {
  kind: "local";
  name: string;
  base: Source;
  adapter?: string;
  training?: AdapterRecord;
}

export interface RemoteSpec {
  kind: "remote";
  provider: ProviderName | "url";
  name: string;
  baseUrl: string;
  model: string;
}

export interface FunctionSpec {
  kind: "function";
  name: string;
  answer: ModelFunction;
}

export type ModelSpec = LocalSpec | RemoteSpec | FunctionSpec;

/** What a function without a name is called. */
export const UNNAMED = "function";

const FORMS =
  "Use openai:NAME, anthropic:NAME, google:NAME, ollama:NAME, hf:ORG/NAME, http://HOST:PORT/v1#NAME, or the folder of a model or of a training run.";

/** Reads a model string or function, and checks all that can be checked without loading or calling anything. */
export function parseModelSpec(name: string | ModelFunction): ModelSpec {
  if (typeof name === "function") return { kind: "function", name: name.name || UNNAMED, answer: name };
  if (/:\/\/[^/#]*@|[?&][^=]*=/.test(name) && kindOf(name) === undefined)
    throw secretInUrl("A model's name or URL");
  if (/^https?:\/\//i.test(name)) return urlSpec(name);
  const [, provider = "", model] = /^(\w+):([\w@][\w.:/@+-]*)$/.exec(name) ?? [];
  if (model && isProvider(provider))
    return { kind: "remote", provider, name, baseUrl: baseUrlOf(provider), model };
  if (/^hf:[\w.-]+(\/[\w.-]+)?$/.test(name)) return { kind: "local", name, base: { source: name.slice(3) } };
  if (kindOf(name) === "folder") return { kind: "local", name, ...folderSpec(name) };
  throw new InputError({ problem: `"${name}" is not a model, and there is no such folder.`, fix: FORMS });
}

function urlSpec(name: string): RemoteSpec {
  const [, url, model] = /^([^#]*)#(.+)$/.exec(name) ?? [];
  if (url && model)
    return { kind: "remote", provider: "url", name, baseUrl: plainUrl(url, "A server's URL"), model };
  throw new InputError({
    problem: "A server's URL must end with the name of its model.",
    fix: "Write it as http://HOST:PORT/v1#NAME.",
  });
}

function folderSpec(folder: string): Pick<LocalSpec, "base" | "adapter" | "training"> {
  const run = readManifest(folder);
  if (run?.command === "train") {
    if (run.isFinished) return folderSpec(fileIn(folder, ADAPTER_FOLDER));
    throw new InputError({
      file: folder,
      problem: "This training run is not finished.",
      fix: "Run its `train` command again to finish it.",
    });
  }
  const configFile = join(folder, "adapter_config.json");
  if (kindOf(configFile)) {
    const training = readAdapterRecord(folder);
    const config = parseOrThrow(
      z.object({ base_model_name_or_path: z.string() }),
      readJson(configFile),
      configFile,
    );
    return {
      base: training?.base ?? { source: config.base_model_name_or_path },
      adapter: resolve(folder),
      training,
    };
  }
  if (kindOf(join(folder, "config.json")))
    return { base: { source: resolve(folder) }, training: readAdapterRecord(folder) };
  throw new InputError({
    file: folder,
    problem: "This folder holds no model, adapter or training run.",
    fix: FORMS,
  });
}
