// Each takes a workload and `{url, concurrency, isCached, folder}`, and gives a function that runs one whole
// evaluation. Its result is how many cases it scored, and how many of them as right.
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { npmPeers, pythonPeers } from "../install.js";
import { GUIDEPATH, measure } from "../measure.js";

export function guidepath({ benchmark }, { url, concurrency, isCached, folder, setting = "single" }) {
  const args = [
    ...[GUIDEPATH, "eval", benchmark, "--model", `${url}#scripted`, "--judge", "lexical", "--json"],
    ...[
      "--setting",
      setting,
      "--concurrency",
      String(concurrency),
      ...(isCached ? ["--model-version", "1"] : []),
    ],
  ];
  const env = { GUIDEPATH_CACHE: join(folder, "guidepath") };
  return async () => {
    // In a new folder, so that no run resumes another.
    const trial = await measure(process.execPath, args, { cwd: mkdtempSync(join(folder, "run-")), env });
    const [{ scored, metrics }] = trial.result.results;
    return { ...trial, result: { scored, right: Math.round(scored * metrics.accuracy.value) } };
  };
}

export function promptfoo({ shared, samples }, { url, concurrency, isCached, folder }) {
  // The package `node` is a script that installs this one.
  const runtime = `node-${process.platform.replace("win32", "win")}-${process.arch}`.replace(
    "darwin-arm",
    "bin-$&",
  );
  const modules = npmPeers("promptfoo", ["promptfoo@0.126.0", `${runtime}@22.24.0`]);
  writeFileSync(
    join(folder, "prompt.js"),
    `module.exports = ({ vars }) => ${JSON.stringify(shared)} + vars.own;`,
  );
  const config = {
    prompts: ["file://prompt.js"],
    providers: [{ id: "openai:chat:scripted", config: { apiBaseUrl: url, apiKey: "none" } }],
    tests: samples.map(({ own, target }) => ({
      vars: { own },
      assert: [{ type: "contains", value: target }],
    })),
  };
  writeFileSync(join(folder, "promptfooconfig.json"), JSON.stringify(config));
  const args = [
    ...["--import", new URL("loopback-only.js", import.meta.url).href],
    ...[join(modules, "promptfoo/dist/src/entrypoint.js"), "eval", "--max-concurrency", String(concurrency)],
    ...["--no-write", "--no-table", "--no-progress-bar", "--no-share", ...(isCached ? [] : ["--no-cache"])],
  ];
  const off = ["TELEMETRY", "UPDATE", "SHARING", "REMOTE_GENERATION", "DEBUG_LOG", "ERROR_LOG"];
  const env = {
    ...Object.fromEntries(off.map((name) => [`PROMPTFOO_DISABLE_${name}`, "1"])),
    PROMPTFOO_CONFIG_DIR: join(folder, "promptfoo"),
    PROMPTFOO_CACHE_PATH: join(folder, "promptfoo", "cache"),
    PROMPTFOO_FAILED_TEST_EXIT_CODE: "0",
    NO_COLOR: "1",
  };
  return async () => {
    const trial = await measure(join(modules, runtime, "bin/node"), args, { cwd: folder, env });
    const [right, wrong] = ["passed", "failed"].map((word) =>
      Number(trial.output.match(`([\\d,]+) ${word}`)?.[1].replaceAll(",", "")),
    );
    return { ...trial, result: { scored: right + wrong, right } };
  };
}

export function inspect({ shared, samples }, { folder, ...settings }) {
  const python = pythonPeers("inspect", ["inspect-ai==0.3.299", "openai==3.77.0"]);
  const file = join(folder, "inspect.json");
  writeFileSync(file, JSON.stringify({ shared, samples, ...settings }));
  const script = fileURLToPath(new URL("inspect_eval.py", import.meta.url));
  const home = join(folder, "inspect");
  const env = { LOCAL_API_KEY: "none", INSPECT_CACHE_DIR: home, XDG_DATA_HOME: home };
  return () => measure(python, [script, file], { cwd: folder, env });
}
