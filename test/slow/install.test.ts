import { execFile } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { enginePython } from "../../src/engine/set-up.ts";
import { ADMISSION, ASPIRIN, CHEST, scripted } from "../build/support.ts";
import { verdictOn } from "../judge/support/scripted.ts";
import { line, pdf, scanOf } from "../read/support/pdf.ts";
import { project, ROOT } from "../support/project.ts";
import { providerServer } from "../support/providers.ts";
import { chatServer } from "../support/server.ts";

const SET_UP_MS = 20 * 60_000;
const home = realpathSync(mkdtempSync(join(tmpdir(), "guidepath 安装 ")));
const source = join(home, "源 代码");
afterAll(() => rmSync(home, { recursive: true, force: true }));

async function exec(cwd, program, ...words) {
  const { stdout } = await promisify(execFile)(program, words, { cwd }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout.trim();
}

const npm = (cwd, ...words) => exec(cwd, process.execPath, process.env.npm_execpath, ...words);

/** An empty project elsewhere, with these installed in it. */
async function installed(name, ...packages) {
  const folder = join(home, `我的 ${name}`);
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), '{"type": "module"}');
  await npm(folder, "install", "--no-audit", "--no-fund", "--prefer-offline", "--engine-strict", ...packages);
  return folder;
}

// A copy of the working tree, so that nothing here leans on a build or an ignored file.
beforeAll(async () => {
  const files = await exec(ROOT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const file of files.split("\0").filter((name) => name && existsSync(join(ROOT, name))))
    cpSync(join(ROOT, file), join(source, file));
  const git = (...words) =>
    exec(source, "git", "-c", "user.name=Test", "-c", "user.email=test@example.org", ...words);
  await git("init");
  await git("add", ".");
  await git("commit", "--no-gpg-sign", "--message", "Everything");
});

async function packed() {
  symlinkSync(join(ROOT, "node_modules"), join(source, "node_modules"), "junction");
  await npm(source, "pack", "--pack-destination", home);
  return join(
    home,
    readdirSync(home).find((name) => name.endsWith(".tgz")),
  );
}

describe.each([
  { from: "the file that `npm pack` makes", version: 20, origin: packed },
  { from: "a git URL", version: 22, origin: async () => `git+${pathToFileURL(source)}` },
])("installed from $from, on Node $version", ({ version, origin }) => {
  let app: string;
  let program: string[];
  const own = (...path) => join(app, "node_modules", "guidepath", ...path);

  beforeAll(async () => {
    app = await installed(`app ${version}`, await origin(), `node@${version}`);
    const node = join(app, "node_modules/node/bin", process.platform === "win32" ? "node.exe" : "node");
    program = [node, own("dist/cli/main.js")];
  }, SET_UP_MS);

  /** Someone with no Python and no engine, nor any other program on the path. */
  function userWith(files, more = {}) {
    const user = project(files, program);
    const cache = user.path("home");
    const env = {
      PATH: "",
      HOME: cache,
      XDG_CACHE_HOME: cache,
      LOCALAPPDATA: cache,
      GUIDEPATH_PYTHON: "",
      ...more,
    };
    const run = (command, ...more) => user.run(command, { env, more });
    return { ...user, run, json: (command, ...more) => user.json(command, { env, more }) };
  }

  test("`npx guidepath` finds the command, and the package holds nothing but the product", async () => {
    expect(await npm(app, "exec", "--offline", "--", "guidepath", "--version")).toMatch(/^\d+\.\d+\.\d+/);
    expect(await userWith().json("doctor")).toMatchObject({
      node: expect.stringMatching(`^${version}\\.`),
      python: null,
    });
    expect(
      readdirSync(own())
        .filter((name) => name !== "node_modules")
        .sort(),
    ).toEqual([
      "CHANGELOG.md",
      "LICENSE",
      "README.md",
      "dist",
      "docs",
      "engine",
      "examples",
      "experiments",
      "package.json",
    ]);
  });

  test("`read` finds its character maps and its OCR models", async () => {
    const size = [300, 120];
    const pages = [
      line(30, 60, { text: "每日一次", font: "Song" }, " 10 mg"),
      await scanOf(line(30, 60, "Give 25 mg."), size),
    ];
    const { markdown } = await userWith({ "指 南.pdf": pdf(pages, { size }) }).json("read", "指 南.pdf");
    expect(markdown).toBe("<!-- page 1 -->\n\n每日一次 10 mg\n\n<!-- page 2, OCR -->\n\nGive 25 mg.");
  });

  test("`build`, `cases`, `eval` and `report` need no Python", async () => {
    const author = await chatServer(scripted([ADMISSION, ASPIRIN]).answer);
    const doctor = await providerServer("anthropic", () => "Decision flow:\n1. Fever\nAnswer: A");
    const judge = await chatServer((prompt) => verdictOn(prompt, () => 5));
    const { json, read } = userWith({ "胸 痛.md": CHEST }, doctor.env);

    expect(await json(`build --model ${author.model} --out 建好`, "胸 痛.md")).toMatchObject({ trees: 2 });
    await json("cases --per-path 2", own("examples/pneumonia-zh.yaml"), "--out", "基 准");
    const {
      results: [lexical],
    } = await json(`eval --model ${doctor.model} --judge lexical --limit 4 --out 一`, "基 准");
    const {
      results: [judged],
    } = await json(`eval 建好 --model ${doctor.model} --judge ${judge.model} --out 二`);
    expect([lexical.scored, lexical.metrics.pcsLnds.value, judged.metrics.pcsLnds.value]).toEqual([4, 0, 1]);

    expect(await json("report 一 二", "--out", "报 告.html")).toMatchObject({ models: 2 });
    expect(read("报 告.html")).toContain("<script");
  });

  test.each([
    "demo",
    "train cases.jsonl --model hf:org/name",
    "ask Fever --model hf:org/name",
    "eval cases.jsonl --model hf:org/name --judge lexical",
    "eval cases.jsonl --model URL",
    "eval cases.jsonl --model URL --judge bertscore",
  ])("`%s` says what to install, before any model is paid", async (command) => {
    const { model, requests } = await chatServer(() => "Answer: Wait");
    const user = userWith({ "cases.jsonl": [{ vignette: "Fever.", pathway: ["Fever"], outcome: "Treat" }] });
    const { status, stderr } = await user.run(command.replace("URL", model));
    expect(stderr).toMatch(/need Python 3\.11 or later.*Install it/);
    expect([status, requests]).toEqual([2, []]);
  });

  test(
    "the demo finds its example and its engine, scores the model's first reply, and stops at Ctrl-C",
    async () => {
      const env = { GUIDEPATH_PYTHON: await enginePython(() => {}) };
      const user = project({}, program);
      const { child, ended } = user.start("demo --limit 1", { env });
      await expect
        .poll(() => existsSync(user.path("runs/demo/eval/summary.json")) || child.exitCode, {
          timeout: SET_UP_MS,
        })
        .not.toBeNull();
      child.kill("SIGINT");
      expect(await ended).toMatchObject({ status: 130, stderr: expect.stringContaining("again to resume") });
      expect(user.rows("runs/demo/eval/results.jsonl")).toHaveLength(1);
    },
    SET_UP_MS,
  );

  test("a strict TypeScript project that imports the library type-checks and runs", async () => {
    cpSync(join(import.meta.dirname, "consumer"), app, { recursive: true });
    await exec(app, program[0], join(ROOT, "node_modules/typescript/bin/tsc"));
    expect(await exec(app, program[0], "main.js")).toBe("1");
  });
});
