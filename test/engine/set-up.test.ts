import { once } from "node:events";
import { chmodSync, existsSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { enginePython } from "../../src/engine/set-up.ts";
import { isRunning } from "../support/faults.ts";
import { project } from "../support/project.ts";

const PYTHON = await enginePython(() => {});

const PIP_OUTPUT = `Collecting torch==2.13.0 (from -r requirements.txt (line 1))
  Downloading torch-2.13.0-cp311-cp311-manylinux_2_28_x86_64.whl.metadata (30 kB)
Downloading https://example.org/torch-2.13.0-cp311-cp311-manylinux_2_28_x86_64.whl (526.6 MB)
Downloading six-1.17.0-py2.py3-none-any.whl (11 kB)
Installing collected packages: six, torch
Successfully installed six-1.17.0 torch-2.13.0`;

/** A user whose only program is this `python3`, and who has not run the engine before. */
function userWith(python3) {
  const { path, write, start, read } = project({ "model/config.json": "{}" });
  if (python3) chmodSync(write("bin/python3", `#!/bin/sh\n${python3}\n`), 0o755);
  const fresh = { PATH: path("bin"), HOME: path("home"), XDG_CACHE_HOME: path("home"), GUIDEPATH_PYTHON: "" };
  const begin = (env?) => start("ask Fever --model model", { env: { ...fresh, ...env } });
  return { path, read, write, begin, ask: (env) => begin(env).ended };
}

/** Makes environments as Python does, and runs `pip` in place of pip. Its engine is killed at once. */
const pythonWhosePip = (pip) => `case "$2" in
  venv) /bin/mkdir -p "$4/bin" && /bin/cp "$0" "$4/bin/python" ;;
  pip) echo >> installs; ${pip} ;;
  "") kill -9 $$ ;;
esac`;

describe.skipIf(process.platform === "win32")("the engine's Python", () => {
  test.each([
    ["no Python", undefined],
    ["an old Python", "exit 1"],
  ])("with %s on the path, the user is told what needs it and what does not", async (_, python3) => {
    const { status, stderr } = await userWith(python3).ask();
    expect(stderr).toMatch(/need Python 3\.11 or later.*GUIDEPATH_PYTHON.*needs no Python/);
    expect(status).toBe(2);
  });

  test("set-up shows large downloads and the installing but nothing else of pip's, and happens once", async () => {
    const user = userWith(pythonWhosePip(`echo "${PIP_OUTPUT}"`));
    expect((await user.ask()).stderr.split("\n").slice(0, 4)).toEqual([
      expect.stringMatching(/^Setting up PyTorch in .*home/),
      "Downloading torch (526.6 MB)…",
      "Installing 2 packages, which can take minutes…",
      "The engine stopped (SIGKILL). Run the command again to resume.",
    ]);
    const { status, stderr } = await user.ask();
    expect([status, stderr]).toEqual([
      3,
      "The engine stopped (SIGKILL). Run the command again to resume.\nThe system may have run out of memory.\n",
    ]);
    expect(user.read("installs")).toBe("\n");
  });

  test("a set-up that fails shows pip's reason, and is tried again", async () => {
    const user = userWith(pythonWhosePip("echo 'No space left on device' >&2; exit 1"));
    for (const installs of ["\n", "\n\n"]) {
      const { status, stderr } = await user.ask();
      expect(stderr).toMatch(/set-up failed.*No space left on device.*run the command again/s);
      expect([status, user.read("installs")]).toEqual([3, installs]);
    }
  });

  const WAITING_PIP = "echo $$ > pip; until [ -e go ]; do /bin/sleep 0.1; done";
  const pipOf = (user) =>
    vi.waitUntil(() => existsSync(user.path("pip")) && Number(user.read("pip")), 60_000);

  test("a set-up that is killed takes pip with it, and starts again", async () => {
    const user = userWith(pythonWhosePip(WAITING_PIP));
    const { child } = user.begin();
    const pip = await pipOf(user);
    child.kill("SIGKILL");
    await expect.poll(() => isRunning(pip), { timeout: 30_000 }).toBe(false);
    user.write("go", "");
    expect((await user.ask()).stderr).toMatch(/^Setting up PyTorch.*The engine stopped/s);
    expect(user.read("installs")).toBe("\n\n");
  });

  test("of two first set-ups, one waits for the other", async () => {
    const user = userWith(pythonWhosePip(WAITING_PIP));
    const first = user.ask();
    await pipOf(user);
    const second = user.begin();
    await once(second.child.stderr, "readable");
    user.write("go", "");
    expect((await second.ended).stderr).toMatch(
      /^Waiting for another command's set-up.*\nThe engine stopped/,
    );
    expect([(await first).status, user.read("installs")]).toEqual([3, "\n"]);
  });

  test("pip takes no module from the working folder, and an index's password is not shown", async () => {
    const user = userWith(
      pythonWhosePip('echo "Safe: $PYTHONSAFEPATH, https://me:hunter2@index/simple"; exit 1'),
    );
    expect((await user.ask()).stderr).toContain("Safe: 1, https://[key]@index/simple");
  });

  test.each([
    ["is not there", undefined, /ENOENT/],
    ["is not Python", "echo 1; echo null", /exit status 0/],
    ["lacks PyTorch", `exec "${PYTHON}" -S "$@"`, /No module named '\w+'\)/],
  ])(
    "a GUIDEPATH_PYTHON that %s is bad input, and nothing is set up in its place",
    async (_, python3, reason) => {
      const user = userWith(python3);
      const { status, stderr } = await user.ask({ GUIDEPATH_PYTHON: user.path("bin/python3") });
      expect(stderr).toMatch(reason);
      expect(stderr).toMatch(/python3: This cannot run the engine.*Set GUIDEPATH_PYTHON.*requirements\.txt/);
      expect([status, existsSync(user.path("home"))]).toEqual([2, false]);
    },
  );
});
