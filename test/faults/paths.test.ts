import { cpSync, existsSync, mkdirSync, renameSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { stringify } from "yaml";
import {
  audit,
  build,
  check,
  convert,
  evaluate,
  experiment,
  makeCases,
  report,
  train,
} from "../../src/index.ts";
import { RIGHT } from "../evaluate/support.ts";
import { benchmarkOf, evaluated, reviewing, TREE } from "../report/support.ts";
import { filesUnder, IS_POSIX } from "../support/faults.ts";
import { EXAMPLES, project, ROOT } from "../support/project.ts";
import { chatServer } from "../support/server.ts";

const OUTSIDE = /leads out of|is outside|This is a link/;
const CASE = { vignette: "Fever.", outcome: "Treat", options: ["Treat", "Wait"] };
const attempt = async (work) => work();

/** Moves a file or a folder, if it is there, to `outside`, and leaves a link in its place. */
function linkOut({ path }, name) {
  for (const folder of ["outside", dirname(name)]) mkdirSync(path(folder), { recursive: true });
  if (existsSync(path(name))) renameSync(path(name), path("outside/target"));
  symlinkSync(path("outside/target"), path(name));
}

async function expectRefused({ path }, work) {
  const before = filesUnder(path("outside"));
  await expect(attempt(work)).rejects.toThrow(OUTSIDE);
  expect(filesUnder(path("outside"))).toEqual(before);
}

function storedRun() {
  const work = project({ "cases.jsonl": [CASE] });
  cpSync(`${ROOT}/test/stored/evaluated`, work.path("run"), { recursive: true });
  return work;
}

describe.runIf(IS_POSIX)("a link that leads out of", () => {
  test.each(["cases.jsonl", "benchmark.json", "guidelines", "trees"])(
    "a benchmark, as its %s, is neither read nor written",
    async (name) => {
      const work = benchmarkOf("sore-throat");
      const [bench, trees] = [work.path("bench"), [`${EXAMPLES}/sore-throat.yaml`]];
      cpSync(bench, work.path("own"), { recursive: true });
      linkOut(work, `bench/${name}`);
      await expectRefused(work, () => convert({ input: bench, to: "cases", out: work.path("copy") }));
      await expectRefused(work, () => makeCases({ trees, out: bench }));
      await expectRefused(work, () =>
        convert({ input: work.path("own"), to: "cases", out: bench, force: true }),
      );
    },
  );

  test.each(["test", "test/vignette_cases.jsonl", "test/decision_trees.jsonl", "test/guideline_md"])(
    "a MEGA-CDP folder, as its %s, is not read",
    async (name) => {
      const work = benchmarkOf("sore-throat");
      await convert({ input: work.path("bench"), to: "mega-cdp", out: work.path("mega") });
      linkOut(work, `mega/${name}`);
      await expectRefused(work, () =>
        convert({ input: work.path("mega"), to: "mega-cdp", out: work.path("copy") }),
      );
    },
  );

  test.each(["data/criteria.csv", "data/rows.jsonl"])(
    "a published test, as its %s, is not read",
    async (name) => {
      const work = project({ [`test/${name}`]: [CASE], "test/data/cases.csv": "case_id\n1" });
      linkOut(work, `test/${name.endsWith("csv") ? "data" : name}`);
      await expectRefused(work, () => check(work.path("test")));
    },
  );

  test("a folder of trees is not read", async () => {
    const work = benchmarkOf("sore-throat");
    linkOut(work, TREE);
    await expectRefused(work, () => check(work.path("bench/trees")));
    await expectRefused(work, () =>
      convert({ input: work.path("bench/trees"), to: "fhir", out: work.path("plans") }),
    );
  });

  test("a folder of guidelines is not built from", async () => {
    const work = project({ "shared/notes.md": "Treat a fever." });
    linkOut(work, "shared/notes.md");
    await expectRefused(work, () =>
      build({ files: [work.path("shared")], model: () => "", out: work.path("bench") }),
    );
  });

  test("a benchmark, as its labels, takes no label", async () => {
    const work = benchmarkOf("sore-throat");
    await evaluated(work);
    const { api } = await reviewing(work, { run: [work.path("run")] });
    const { id } = (await api("labels")).tasks.find(({ kind }) => kind === "pair");
    linkOut(work, "bench/labels.jsonl");
    expect(await api("label", { id, answer: true })).toEqual({ problems: [expect.stringMatching(OUTSIDE)] });
    expect(filesUnder(work.path("outside"))).toEqual({});
  });

  const FILES = ["run.json", "asked.jsonl", "results.jsonl", "summary.json", "trees.json", "usage.jsonl"];

  test.each([...FILES, "replies.jsonl", "superseded.jsonl"])(
    "a run, as its %s, is not resumed",
    async (name) => {
      const work = storedRun();
      linkOut(work, `run/${name}`);
      const options = { benchmark: work.path("cases.jsonl"), judge: "lexical", out: work.path("run") };
      await expectRefused(work, () => evaluate({ ...options, models: [() => RIGHT] }));
    },
  );

  test.each([...FILES, "report.html"])("a run, as its %s, is in no report", async (name) => {
    const work = storedRun();
    linkOut(work, `run/${name}`);
    await expectRefused(work, () => report({ runs: [work.path("run")] }));
  });

  test("a run, as its results, is neither converted nor audited", async () => {
    const work = storedRun();
    linkOut(work, "run/results.jsonl");
    await expectRefused(work, () => convert({ input: work.path("run"), to: "csv", out: work.path("r.csv") }));
    await expectRefused(work, () => audit({ inputs: [work.path("run")] }));
  });

  // Old checkpoints are deleted, and the engine writes an adapter's files in place.
  test.each(["checkpoints", "checkpoints/sft-1/optimizer.pt", "adapter/adapter_config.json", "steps.jsonl"])(
    "a training run, as its %s, is not resumed",
    async (name) => {
      const manifest = JSON.stringify({ format: 1, command: "train", isFinished: false, settings: {} });
      const work = project({ "cases.jsonl": [CASE], "run/run.json": manifest });
      linkOut(work, `run/${name}`);
      await expectRefused(work, () =>
        train({ benchmark: work.path("cases.jsonl"), model: "hf:a/b", out: work.path("run") }),
      );
    },
  );

  test("a run, as its lock, is replaced", async () => {
    const work = benchmarkOf("sore-throat");
    linkOut(work, "run/.guidepath.lock");
    expect((await evaluated(work)).isComplete).toBe(true);
    expect(filesUnder(work.path("outside"))).toEqual({});
  });
});

test.each(["../notes.md", "ABSOLUTE", "..\\notes.md", "C:\\notes.md", "file:../notes.md"])(
  "a tree or a case whose guideline is %s has no other folder's file copied",
  async (named) => {
    const work = benchmarkOf("sore-throat");
    const notes = work.write("notes.md", work.read("bench/guidelines/sore-throat.md"));
    const guideline = named.replace("ABSOLUTE", notes);
    const text = work.read(TREE).replace(/^guideline:.*/m, () => `guideline: ${JSON.stringify(guideline)}`);
    const [tree, cases] = [
      work.write("shared/tree.yaml", text),
      work.write("shared/cases.jsonl", [{ ...CASE, guideline }]),
    ];
    const out = work.path("copy");
    const refusal = /is outside|no (such )?file/;
    expect(() => makeCases({ trees: [tree], out })).toThrow(refusal);
    await expect(convert({ input: tree, to: "tree", out })).rejects.toThrow(refusal);
    await expect(convert({ input: cases, to: "cases", out })).rejects.toThrow(refusal);
    expect(existsSync(out)).toBe(false);
  },
);

test.each(["../../escaped", "/escaped", "..\\..\\escaped", "C:\\escaped"])(
  "%s, as a FHIR plan's name or a case's id, is no path",
  async (name) => {
    const work = benchmarkOf("sore-throat");
    const condition = [{ kind: "applicability", expression: { description: "Fever is present" } }];
    const document = { contentType: "text/markdown", title: name, data: btoa("Treat a fever.") };
    const plan = {
      resourceType: "PlanDefinition",
      id: name,
      name,
      title: name,
      relatedArtifact: [{ document }],
    };
    const input = work.write(
      "plan.json",
      JSON.stringify({ ...plan, action: [{ title: "Treat", condition }] }),
    );
    const meta = { filename: name, guideline_id: 1, path_id: 1 };
    work.write(
      "bench/cases.jsonl",
      work.cases().map((one) => ({ ...one, id: name + one.id, meta })),
    );
    const out = work.path("a/b/c/out");
    const conversions = [
      await convert({ input, to: "tree", out }),
      await convert({ input, to: "fhir", out }),
      await convert({ input: work.path("bench"), to: "mega-cdp", out }),
    ];
    for (const { files } of conversions) {
      expect(files).not.toEqual([]);
      expect(files.filter((file) => !file.startsWith(out) || file.slice(out.length).includes(".."))).toEqual(
        [],
      );
    }
  },
);

describe("a shared experiment", () => {
  async function setUp(more = {}) {
    const server = await chatServer(() => RIGHT);
    const design = {
      format: 1,
      evaluation: { judge: "lexical" },
      benchmarks: [{ benchmark: "cases.jsonl" }],
    };
    const work = project({ "lab/cases.jsonl": [CASE], "private.jsonl": [CASE] });
    const file = work.write(
      "lab/grid.yaml",
      stringify({ ...design, grid: [{ model: server.model }], ...more }),
    );
    return { work, server, run: (options) => experiment({ file, out: work.path("run"), ...options }) };
  }

  test.each([
    [{ benchmarks: [{ benchmark: "../private.jsonl" }] }, /neither in this file's folder nor in the working/],
    [{ evaluation: { headerEnv: ["PATH"] } }, /headerEnv.*cannot be set in this file. Give --header-env/],
  ])("cannot choose what is sent with %j", async (more, message) => {
    const { run, server } = await setUp(more);
    await expect(run()).rejects.toThrow(message);
    expect(server.requests).toEqual([]);
  });

  test("gets the key that the command names", async () => {
    vi.stubEnv("LAB_KEY", "0123456789");
    const { run, server } = await setUp();
    await run({ headerEnv: ["LAB_KEY"] });
    expect(server.requests[0].headers.authorization).toBe("Bearer 0123456789");
  });

  test.runIf(IS_POSIX)("writes no run behind a link", async () => {
    const { run, work } = await setUp();
    mkdirSync(work.path("run/eval"), { recursive: true });
    linkOut(work, "run/eval");
    await expectRefused(work, run);
  });

  test("brings no other folder's run into its report", () => {
    const work = storedRun();
    const manifest = {
      format: 1,
      command: "experiment",
      isFinished: true,
      settings: {},
      runs: [".", "../run"],
    };
    work.write("shared/run.json", JSON.stringify(manifest));
    expect(() => report({ runs: [work.path("shared")] })).toThrow(OUTSIDE);
  });
});

test.each(["judge", "controller"])("a shared run's %s gets no case until the user names it", async (role) => {
  const server = await chatServer(() => RIGHT);
  const work = project({
    "shared/run.json": JSON.stringify({ format: 1, command: "train", isFinished: true, settings: {} }),
    "shared/settings.yaml": stringify({
      strategy: role === "judge" ? "mrpo" : "guider",
      [role]: server.model,
    }),
  });
  const options = {
    benchmark: work.path("absent"),
    model: "hf:a/b",
    settings: work.path("shared/settings.yaml"),
  };
  await expect(train(options)).rejects.toThrow(
    `would be sent your cases. To allow that, name it with --${role}`,
  );
  await expect(train({ ...options, [role]: server.model })).rejects.toThrow(/absent: There is no such file/);
});
