import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { project } from "../support/project.ts";
import { chatServer } from "../support/server.ts";
import { MEDGUIDE, parquet } from "./support.ts";

const COMMIT = "ab".repeat(20);
const note = (label) => parquet([{ patient_id: "1", patient_note: `Needs ${label}.`, label }]);
const DATASETS = {
  "MedGUIDE/MedGUIDE-MCQA-8K/revision/1460ec478280a7295040b92f7eb985327f77dcbe": {
    "README.md": "A card.",
    "data/train-00000-of-00001.parquet": parquet([...MEDGUIDE, { ...MEDGUIDE[0], answer: "H" }]),
  },
  "microsoft/CancerGUIDE/revision/refs%2Fconvert%2Fparquet": {
    "synthetic_structured/train/0000.parquet": note("surgery"),
    "synthetic_unstructured/train/0000.parquet": note("observation"),
    "../../../escaped.parquet": note("nothing"),
  },
  "k2141255/RealMedQA/revision/refs%2Fconvert%2Fparquet": {
    "default/train/0000.parquet": parquet([
      { Question: "When?", Recommendation: "Now.", Plausible: "Completely", Answered: "Completely" },
    ]),
  },
};

async function serve(respond) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request);
    respond(request.url, response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { origin: `http://127.0.0.1:${server.address().port}`, requests };
}

/** Lists a revision's files, and redirects each download to a second host, as the hub does. */
async function setUp() {
  const faults = {};
  const storage = await serve((url, response) => {
    const [, repository, file] = /^\/datasets\/(.+)\/resolve\/(?:ab){20}\/(.+)$/.exec(url);
    const [, files] = Object.entries(DATASETS).find(([key]) => key.startsWith(repository));
    response.end(faults.body ?? files[file]);
  });
  const hub = await serve((url, response) => {
    if (faults.status) return response.writeHead(faults.status).end();
    if (url.startsWith("/datasets/"))
      return response.writeHead(302, { location: storage.origin + url }).end();
    const files = DATASETS[url.replace("/api/datasets/", "")];
    response.end(
      JSON.stringify({ sha: COMMIT, siblings: Object.keys(files).map((rfilename) => ({ rfilename })) }),
    );
  });
  const work = project();
  const env = { HF_ENDPOINT: hub.origin, HF_HOME: work.path("hf"), HF_TOKEN: "hf_invented" };
  return { ...work, hub, storage, faults, call: (command) => work.call(command, { env }) };
}

test("a test is fetched by name once, its commit is recorded, and its faulty row is named", async () => {
  const { call, read, hub, storage } = await setUp();
  const model = await chatServer(() => "Answer: B");
  const { status, stderr } = await call(`eval medguide --model ${model.model} --judge lexical --out run`);
  expect([status, stderr]).toEqual([0, expect.stringMatching(/00001\.parquet:4: Left out: The answer "H"/)]);
  expect(JSON.parse(read("run/run.json")).origin).toMatchObject({
    hub: { repository: "MedGUIDE/MedGUIDE-MCQA-8K", revision: COMMIT },
    leftOut: [{ line: 4 }],
  });
  expect((await call("check MedGUIDE")).stdout).toContain("3 cases");
  const tokens = ({ requests }) => requests.map(({ headers }) => headers.authorization);
  expect([tokens(hub), tokens(storage)]).toEqual([["Bearer hf_invented", "Bearer hf_invented"], [undefined]]);
});

test("the other two come from the hub's Parquet branch, and no file name leads out of the cache", async () => {
  const { call, rows, path } = await setUp();
  await call("convert cancerguide --to jsonl --out c.jsonl");
  expect(rows("c.jsonl").map(({ id }) => id)).toEqual(["synthetic_structured-1", "synthetic_unstructured-1"]);
  expect(existsSync(path("hf/escaped.parquet"))).toBe(false);
  await call("convert realmedqa --to jsonl --out r.jsonl");
  expect(rows("r.jsonl")).toMatchObject([{ outcome: "Now.", scoredAs: "realmedqa" }]);
});

test.each([
  [{ status: 401 }, 2, "set HF_TOKEN"],
  [{ status: 503 }, 3, "Try again"],
  [{ body: "<html>Sign in</html>" }, 3, "did not arrive whole"],
])("%j exits with %i, and is not cached", async (fault, status, message) => {
  const { call, faults } = await setUp();
  Object.assign(faults, fault);
  expect(await call("check realmedqa")).toMatchObject({ status, stderr: expect.stringContaining(message) });
  Object.assign(faults, { status: undefined, body: undefined });
  expect((await call("check realmedqa")).status).toBe(0);
});

test("AMEGA, which is not on the hub, says where it is", async () => {
  const { call, hub } = await setUp();
  expect(await call("check amega")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("DATEXIS/AMEGA-benchmark"),
  });
  expect(hub.requests).toEqual([]);
});
