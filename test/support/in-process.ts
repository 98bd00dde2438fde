import { vi } from "vitest";

const SIGNALS = ["SIGINT", "SIGTERM"] as const;

/** Runs the built command line in this process, as if it had that folder and environment. Node takes longer to
 *  load a command than most take to run. The process is borrowed whole, so only one may run at a time. */
export async function runInProcess(words, { cwd, env }) {
  const { runProgram } = await import("../../dist/cli/program.js");
  const before = { cwd: process.cwd(), env: { ...process.env } };
  const listeners = SIGNALS.flatMap((signal) => process.listeners(signal));
  const output = { stdout: "", stderr: "" };
  const spies = Object.keys(output).map((stream) =>
    vi.spyOn(process[stream], "write").mockImplementation((text) => {
      output[stream] += text;
      return true;
    }),
  );
  moveTo({ cwd, env });
  try {
    await runProgram(words);
    return { status: process.exitCode ?? 0, ...output };
  } finally {
    process.exitCode = undefined;
    moveTo(before);
    for (const spy of spies) spy.mockRestore();
    for (const signal of SIGNALS)
      for (const added of process.listeners(signal).filter((one) => !listeners.includes(one)))
        process.off(signal, added);
  }
}

function moveTo({ cwd, env }) {
  process.chdir(cwd);
  for (const name of Object.keys(process.env)) if (env[name] === undefined) delete process.env[name];
  for (const [name, value] of Object.entries(env)) if (value !== undefined) process.env[name] = value;
}
