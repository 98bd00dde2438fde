import { execFile } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { project, ROOT } from "../support/project.ts";

const built = (name) => JSON.stringify(pathToFileURL(join(ROOT, "dist/model", name)));

const PROGRAM = `
  import { Calls } from ${built("calls.js")};
  import { callSettingsSchema } from ${built("settings.js")};
  import { parseModelSpec } from ${built("spec.js")};

  const calls = new Calls(callSettingsSchema.parse({ modelVersion: "1" }), { onProgress: console.error });
  const model = await calls.open(parseModelSpec(function bot() { return "Yes"; }), "model");
  for (const name of process.argv.slice(2)) {
    for (let repeat = 0; repeat < 500; repeat++) await model.ask({ messages: [{ role: "user", content: name }], repeat });
  }
  console.log(calls.finish().models[0].calls);
  await calls[Symbol.asyncDispose]();
`;

test("programs that fill a new cache at once lose nothing", async () => {
  const { path } = project({ "program.mjs": PROGRAM });
  const env = { ...process.env, GUIDEPATH_CACHE: path("cache") };
  const run = (...names) => promisify(execFile)(process.execPath, [path("program.mjs"), ...names], { env });
  const names = ["a", "b", "c"];
  expect(await Promise.all(names.map((name) => run(name)))).toEqual(
    Array(3).fill({ stdout: "500\n", stderr: "" }),
  );
  expect(await run(...names)).toEqual({ stdout: "0\n", stderr: "" });
});
