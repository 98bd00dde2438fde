import { join } from "node:path";
import { fetch } from "undici";
import { z } from "zod";
import { agentFor } from "../support/agent.ts";
import { cacheFolder } from "../support/cache-folder.ts";
import { InputError, messageOf, StoppedError } from "../support/errors.ts";
import { kindOf, writeJson, writeText } from "../support/files.ts";
import { hashOf } from "../support/hash.ts";
import type { OnProgress } from "../support/progress.ts";
import { FORMAT, readRecord } from "../support/stored.ts";

export interface HubDataset {
  repository: string;
  revision: string;
}

const LARGEST_FILE_BYTES = 2 ** 30;
const SILENCE_MS = 60_000;
/** No part starts with a dot, so no name can lead out of the cache. */
const PARQUET_FILE = /^(?:\w[\w.-]*\/)*\w[\w.-]*\.parquet$/;

const listingSchema = z.object({
  sha: z.string().regex(/^[\da-f]{40}$/),
  siblings: z.array(z.object({ rfilename: z.string() })),
});
const copySchema = z.object({ commit: z.string(), files: z.array(z.string()) });

/** A data set's Parquet files from the Hugging Face hub, and their commit. They are fetched once, so later
 *  runs need no network and see the same rows. */
export async function fetchDataset(
  dataset: HubDataset,
  onProgress: OnProgress,
): Promise<{ folder: string; files: string[]; commit: string }> {
  const endpoint = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");
  const home = process.env.HF_HOME ? join(process.env.HF_HOME, "guidepath") : cacheFolder();
  const name = `${dataset.repository.replace("/", "--")}-${hashOf([endpoint, dataset.revision]).slice(0, 6)}`;
  const folder = join(home, "datasets", name);
  const record = join(folder, "copy.json");

  let copy = kindOf(record) && readRecord(record, copySchema);
  if (!copy?.files.every((file) => kindOf(join(folder, file)))) {
    onProgress({ kind: "status", message: `Fetching ${dataset.repository} into ${folder}` });
    copy = await download(endpoint, dataset, folder);
    // Written last, so that half a download never counts as a copy.
    writeJson(record, { format: FORMAT, ...copy });
  }
  return { folder, commit: copy.commit, files: copy.files.map((file) => join(folder, file)) };
}

async function download(
  endpoint: string,
  { repository, revision }: HubDataset,
  folder: string,
): Promise<z.output<typeof copySchema>> {
  const byHand = "Or download the data set yourself, and name its file.";
  const limits = { maxResponseSize: LARGEST_FILE_BYTES, headersTimeout: SILENCE_MS, bodyTimeout: SILENCE_MS };
  const dispatcher = agentFor(endpoint, limits);
  const token = process.env.HF_TOKEN?.trim();

  /** `fetch` drops the token when a redirect leads to another host, as the hub's do for large files. */
  async function get(path: string): Promise<Buffer> {
    const { status, bytes } = await fetch(`${endpoint}/${path}`, {
      dispatcher,
      headers: token ? { authorization: `Bearer ${token}` } : {},
    })
      .then(async (response) => ({ status: response.status, bytes: await response.arrayBuffer() }))
      .catch((error) => {
        const cause = error.cause ? messageOf(error.cause) : "check HF_ENDPOINT and HF_TOKEN";
        throw new StoppedError(`${repository} could not be fetched (${cause}). Try again. ${byHand}`);
      });
    if (status === 200) return Buffer.from(bytes);
    const problem = `The hub answered ${status} for ${repository}.`;
    if (status === 429 || status >= 500) throw new StoppedError(`${problem} Try again. ${byHand}`);
    throw new InputError({ problem, fix: `If it is gated, accept its terms and set HF_TOKEN. ${byHand}` });
  }

  try {
    const listing = await get(`api/datasets/${repository}/revision/${encodeURIComponent(revision)}`);
    const { sha: commit, siblings } = listingIn(listing) ?? { sha: "", siblings: [] };
    const files = siblings
      .map(({ rfilename }) => rfilename)
      .filter((file) => PARQUET_FILE.test(file))
      .sort();
    if (files.length === 0) {
      throw new InputError({
        problem: `The hub lists no Parquet file for ${repository}.`,
        fix: `Check HF_ENDPOINT. ${byHand}`,
      });
    }
    for (const file of files) {
      const bytes = await get(`datasets/${repository}/resolve/${commit}/${file}`);
      // A proxy's page of error, once cached, would fail every later run.
      if (bytes.subarray(-4).toString() !== "PAR1")
        throw new StoppedError(`${file} of ${repository} did not arrive whole. Try again. ${byHand}`);
      writeText(join(folder, file), bytes);
    }
    return { commit, files };
  } finally {
    await dispatcher.destroy();
  }
}

function listingIn(bytes: Buffer): z.output<typeof listingSchema> | undefined {
  try {
    return listingSchema.parse(JSON.parse(bytes.toString()));
  } catch {
    return undefined;
  }
}
