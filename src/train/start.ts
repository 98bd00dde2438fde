import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { z } from "zod";
import { ADAPTER_FOLDER, type AdapterRecord, readAdapterRecord } from "../model/adapter.ts";
import { readManifest } from "../run/run-folder.ts";
import { InputError, present } from "../support/errors.ts";
import { kindOf, readJson } from "../support/files.ts";
import { fileIn } from "../support/inside.ts";
import { parseOrThrow } from "../support/schema.ts";
import type { GivenSettings } from "./settings.ts";
import { SFT } from "./sft-stage.ts";

const [CONFIG_FILE, WEIGHTS_FILE] = ["adapter_config.json", "adapter_model.safetensors"];
const configSchema = z.object({ r: z.int(), lora_alpha: z.number(), lora_dropout: z.number() });

/** The adapter that `--from` supplies in place of a first stage. */
export interface Start extends AdapterRecord {
  adapter: string;
  /** Of its weights, so that it may be moved but not changed. */
  hash: string;
  shape: Required<Pick<GivenSettings, "loraRank" | "loraScale" | "loraDropout">>;
}

/** A run gives its first stage's adapter. An adapter's own folder gives that one. */
export async function readStart(from: string): Promise<Start> {
  // Refuses a run that a newer guidepath made.
  readManifest(from);
  const adapter = [fileIn(from, SFT), fileIn(from, ADAPTER_FOLDER), from].find(
    (folder) =>
      [CONFIG_FILE, WEIGHTS_FILE].every((name) => kindOf(join(folder, name))) && readAdapterRecord(folder),
  );
  if (adapter === undefined) {
    throw new InputError({
      file: from,
      problem: kindOf(from) ? "This holds no finished stage of a `train` run." : "There is no such run.",
      fix: "Give --from a run whose first stage is done, or one of its adapters.",
    });
  }
  const configFile = join(adapter, CONFIG_FILE);
  const config = parseOrThrow(configSchema, readJson(configFile), configFile);
  const hash = createHash("sha256");
  await pipeline(createReadStream(join(adapter, WEIGHTS_FILE)), hash);
  return {
    ...present(readAdapterRecord(adapter)),
    adapter,
    hash: hash.digest("hex").slice(0, 16),
    shape: { loraRank: config.r, loraScale: config.lora_alpha, loraDropout: config.lora_dropout },
  };
}
