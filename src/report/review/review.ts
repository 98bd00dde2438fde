import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { bearerAuth } from "hono/bearer-auth";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import { secureHeaders } from "hono/secure-headers";
import { z } from "zod";
import { readStoredRun } from "../../evaluate/stored-run.ts";
import { InputError, messageOf } from "../../support/errors.ts";
import { lockFolder } from "../../support/lock.ts";
import { parseOptions, text } from "../../support/schema.ts";
import { nameOf } from "../evaluations.ts";
import { pageHtml } from "../page.ts";
import { answerSchema, type CaseQuery, caseChangeSchema, nodeChangeSchema, type Overview } from "./api.ts";
import { CaseFile } from "./cases.ts";
import { Labels } from "./labelling.ts";
import { changeNode, reviewedTree, treePathsOf } from "./trees.ts";

const LOOPBACK = "127.0.0.1";
const MOST_BYTES_IN_A_CHANGE = 1_000_000;

export const reviewSettingsSchema = z.strictObject({
  run: z.array(text).optional().meta({
    title: "folder",
    description: "a run of `eval` whose flows to label, for `audit`; repeat it for each",
  }),
  labels: text
    .optional()
    .meta({ title: "file", description: "where labels go (default: labels.jsonl in the benchmark)" }),
  port: z.int().min(0).max(65_535).optional().describe("(default: any that is free)"),
});

export interface ReviewOptions extends z.input<typeof reviewSettingsSchema> {
  benchmark: string;
}

export interface ReviewServer extends AsyncDisposable {
  /** It holds the secret without which nothing can be read or changed. */
  url: string;
}

/** Serves the review page on this machine alone, until it is disposed of. */
export async function review({ benchmark: path, ...options }: ReviewOptions): Promise<ReviewServer> {
  const { run: runs = [], labels: labelFile, port = 0 } = parseOptions(reviewSettingsSchema, options);
  const cases = new CaseFile(path);
  const { folder } = await cases.benchmark();
  // A broken tree is refused now, and not at the first request.
  await cases.reviewed();
  const file = labelFile ?? join(folder, "labels.jsonl");
  const labels = runs.length > 0 ? new Labels(runs.map(readStoredRun), file) : undefined;

  const token = randomBytes(24).toString("base64url");
  const server = createServer(
    getRequestListener(routes(cases, token, labels).fetch, { overrideGlobalObjects: false }),
  );
  await once(server.listen(port, LOOPBACK), "listening").catch((error) => {
    throw new InputError({
      problem: `Port ${port} cannot be used (${messageOf(error)}).`,
      fix: "Choose another --port.",
    });
  });
  return {
    // A browser never sends what follows the #, and no other page can read it.
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/#token=${token}`,
    async [Symbol.asyncDispose]() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

function routes(cases: CaseFile, token: string, labels: Labels | undefined): Hono {
  const html = pageHtml({ name: "review" });
  async function overview(): Promise<Overview> {
    const benchmark = await cases.benchmark();
    const [name, trees] = [nameOf(benchmark.folder), treePathsOf(benchmark)];
    return { name, trees, cases: await cases.reviewed(), canLabel: labels !== undefined };
  }
  let lastChange: Promise<unknown> = Promise.resolve();
  /** One change at a time, each on the files as the one before left them. */
  function inTurn(change: () => Promise<void>): Promise<void> {
    const done = lastChange.then(async () => {
      using _lock = lockFolder((await cases.benchmark()).folder);
      await change();
    });
    lastChange = done.catch(() => {});
    return done;
  }

  return new Hono()
    .use(secureHeaders({ xFrameOptions: "DENY", strictTransportSecurity: false }), async (context, next) => {
      // A page that has its own name resolve to this machine still sends that name.
      if (![LOOPBACK, "localhost"].includes(new URL(context.req.url).hostname)) throw new HTTPException(403);
      context.header("Cache-Control", "no-store");
      await next();
    })
    .get("/", (context) => context.html(html))
    .use("/api/*", bearerAuth({ token }), bodyLimit({ maxSize: MOST_BYTES_IN_A_CHANGE }))
    .get("/api/overview", async (context) => context.json(await overview()))
    .get("/api/cases", async (context) => {
      const { id, tree }: CaseQuery = context.req.query();
      return context.json(
        await cases.reviewed((one) => (id === undefined ? one.tree === tree : one.id === id)),
      );
    })
    .get("/api/tree", async (context) =>
      context.json(reviewedTree(await cases.benchmark(), context.req.query("path") ?? "")),
    )
    .get("/api/labels", (context) => context.json(labels?.state() ?? null))
    .post("/api/node", async (context) => {
      const change = parseOptions(nodeChangeSchema, await context.req.json());
      await inTurn(async () => changeNode(await cases.benchmark(), change));
      return context.json(null);
    })
    .post("/api/case", async (context) => {
      const change = parseOptions(caseChangeSchema, await context.req.json());
      await inTurn(() => cases.change(change));
      return context.json(null);
    })
    .post("/api/label", async (context) => {
      labels?.save(parseOptions(answerSchema, await context.req.json()));
      return context.json(null);
    })
    .onError((error, context) => {
      if (error instanceof HTTPException) return error.getResponse();
      if (!(error instanceof InputError)) return context.json({ problems: [messageOf(error)] }, 500);
      return context.json({ problems: error.problems.map(({ problem, fix }) => `${problem} ${fix}`) }, 422);
    });
}
