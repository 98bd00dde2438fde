import { once } from "node:events";
import { mkdirSync, readdirSync } from "node:fs";
import { connect } from "node:net";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { EngineError } from "../../src/engine/engine.ts";
import { Ranks } from "../../src/engine/ranks.ts";
import { InputError, StoppedError } from "../../src/index.ts";
import { Checkpoints } from "../../src/train/checkpoints.ts";
import { TrainingLog } from "../../src/train/log.ts";
import { runStage } from "../../src/train/loop.ts";
import { trainSettingsSchema } from "../../src/train/settings.ts";
import { project } from "../support/project.ts";

describe("a stage whose third update fails", () => {
  const failure = (kind, message) => new EngineError("forward", { kinds: [kind], message, trace: "" });

  async function stoppedBy(error, save = async (folder) => void mkdirSync(folder, { recursive: true })) {
    const { folder } = project();
    const warnings = [];
    const accumulate = async (_, [number]) => (number === 3 ? Promise.reject(error) : {});
    const { message } = await runStage({ name: "sft", learningRate: 1, accumulate }, [[1], [2], [3], [4]], {
      learner: { step: async () => 1, save },
      settings: trainSettingsSchema.parse({}),
      validation: [],
      log: new TrainingLog(folder),
      checkpoints: new Checkpoints(folder, "sft"),
      onProgress: ({ kind, message }) => kind === "warning" && warnings.push(message),
    }).catch((thrown) => thrown);
    const saved = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith("checkpoint.json"));
    return { message, warnings, saved };
  }

  test("for want of memory saves the first two", async () => {
    expect(await stoppedBy(failure("OutOfMemoryError", "CUDA out of memory"))).toMatchObject({
      message: expect.stringContaining("--micro-batch-tokens"),
      saved: [expect.stringContaining("sft-2")],
    });
  });

  test("on numbers that are not finite saves nothing", async () => {
    expect(await stoppedBy(failure("FloatingPointError", "not finite"))).toMatchObject({
      message: expect.stringContaining("lower learning rates"),
      saved: [],
    });
  });

  test("says so if the checkpoint fails too, and keeps the first cause", async () => {
    const full = () => Promise.reject(new Error("The disk is full."));
    expect(await stoppedBy(new StoppedError("The judge is down."), full)).toEqual({
      message: "The judge is down.",
      warnings: ["No checkpoint was saved. The disk is full."],
      saved: [],
    });
  });
});

describe("ranks that the user starts", () => {
  /** Waits for two, and has these call. */
  async function calledBy(...hellos) {
    vi.stubEnv("GUIDEPATH_RANK_SECRET", "ours");
    const said = [];
    const ranks = new Ranks({ processes: 2, listen: "127.0.0.1:0" }, ({ message }) => said.push(message));
    onTestFinished(() => ranks[Symbol.asyncDispose]().then(() => void vi.unstubAllEnvs()));
    const failure = ranks.engines[1].call("freeze", { model: 1 }).catch((error) => error);
    await expect.poll(() => said).toHaveLength(1);
    const sockets = hellos.map((hello) => {
      const socket = connect(Number(said[0].split(":").at(-1)), "127.0.0.1").on("error", () => {});
      socket.write(`${JSON.stringify({ secret: "ours", ranks: 2, ...hello })}\n`);
      return socket;
    });
    return { failure, sockets };
  }

  test("must be as many as --processes", async () => {
    const error = await (await calledBy({ rank: 0, ranks: 3 })).failure;
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain("started 3 ranks, and --processes is 2");
  });

  test("each get their own requests, in whatever order they call, and one that is lost is named", async () => {
    const { failure, sockets } = await calledBy({ rank: 1 }, { rank: 0 });
    expect(String(await once(sockets[0], "data"))).toContain('"verb":"freeze"');
    sockets[0].destroy();
    expect(await failure).toEqual(new StoppedError("Rank 1 stopped. torchrun's output says why."));
  });
});
