import { randomUUID, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { availableParallelism } from "node:os";
import { z } from "zod";
import { InputError, messageOf, present, StoppedError } from "../support/errors.ts";
import { hashOf } from "../support/hash.ts";
import type { OnProgress } from "../support/progress.ts";
import { Engine } from "./engine.ts";
import { ENGINE_SCRIPT, type Pipe, startEngine } from "./process.ts";

export const SECRET_VARIABLE = "GUIDEPATH_RANK_SECRET";
export const LEAST_SECRET_LENGTH = 16;
const HELLO_MS = 10_000;
const helloSchema = z.object({ rank: z.int().min(0), ranks: z.int(), secret: z.string() });

export interface RankSettings {
  processes: number;
  /** `HOST:PORT`, at which ranks that the user starts will call. Without it, they are started here. */
  listen?: string;
  needsFourBits?: boolean;
}

/** The engines that train one model: a lone process, or torchrun's ranks, each on a connection of its own.
 *  Nothing starts before the first call. */
export class Ranks implements AsyncDisposable {
  readonly engines: readonly Engine[];
  readonly #settings: RankSettings;
  readonly #onProgress: OnProgress;
  readonly #server = createServer({ noDelay: true, keepAlive: true, keepAliveInitialDelay: 60_000 });
  readonly #sockets = new Set<Socket>();
  #torchrun?: Promise<Pipe>;
  #pipes?: Promise<Pipe[]>;

  constructor(settings: RankSettings, onProgress: OnProgress) {
    this.#settings = settings;
    this.#onProgress = onProgress;
    const { processes, listen, needsFourBits } = settings;
    const open = async (rank: number): Promise<Pipe> => {
      if (processes === 1 && listen === undefined) return startEngine(onProgress, { needsFourBits });
      this.#pipes ??= this.#gather();
      return present((await this.#pipes)[rank]);
    };
    this.engines = Array.from({ length: processes }, (_, rank) => new Engine(onProgress, () => open(rank)));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    if (this.#pipes === undefined) return this.engines[0]?.[Symbol.asyncDispose]();
    // A rank exits when its connection closes or is refused, and torchrun when its ranks have.
    this.#server.close();
    for (const socket of this.#sockets) socket.destroy();
    await (await this.#torchrun?.catch(() => undefined))?.ended;
  }

  async #gather(): Promise<Pipe[]> {
    const { processes, listen } = this.#settings;
    const secret = process.env[SECRET_VARIABLE] ?? randomUUID();
    const { hostname, port } = new URL(`tcp://${listen ?? "127.0.0.1:0"}`);
    await once(this.#server.listen(Number(port), hostname.replace(/^\[|\]$/g, "")), "listening").catch(
      (error) => {
        throw new InputError({
          problem: `Ranks cannot be awaited at ${listen} (${messageOf(error)}).`,
          fix: "Give --listen an address of this machine, and a free port.",
        });
      },
    );
    const address = `${hostname}:${(this.#server.address() as AddressInfo).port}`;
    const admitted = this.#admit(secret);
    if (listen !== undefined) {
      const message = `Waiting for ${processes} ranks. On each machine, have torchrun start ${ENGINE_SCRIPT} ${address}`;
      this.#onProgress({ kind: "status", message });
      return admitted;
    }
    this.#torchrun = this.#startTorchrun(address, secret);
    const failed = this.#torchrun.then(async ({ ended }) => Promise.reject((await ended)(false)));
    return Promise.race([admitted, failed]);
  }

  async #startTorchrun(address: string, secret: string): Promise<Pipe> {
    const { processes, needsFourBits } = this.#settings;
    const torchrun = await startEngine(this.#onProgress, {
      needsFourBits,
      args: [
        // Without -P, a `torch` in the working folder would be run.
        ...["-P", "-m", "torch.distributed.run", `--nproc-per-node=${processes}`],
        ...["--rdzv-backend=c10d", "--rdzv-endpoint=127.0.0.1:0", "--local-addr=127.0.0.1"],
        ...[ENGINE_SCRIPT, address],
      ],
      env: {
        [SECRET_VARIABLE]: secret,
        OMP_NUM_THREADS: String(Math.max(1, Math.floor(availableParallelism() / processes))),
        GLOO_SOCKET_IFNAME: process.platform === "linux" ? "lo" : undefined,
      },
      // At Ctrl-C torchrun would end its ranks before they could save a checkpoint.
      detached: true,
    });
    torchrun.replies.resume();
    return torchrun;
  }

  /** Ranks are sent patients' cases, so a caller gets nothing until it has given the secret. */
  #admit(secret: string): Promise<Pipe[]> {
    const { processes } = this.#settings;
    const pipes = new Map<number, Pipe>();
    return new Promise((resolve, reject) => {
      this.#server.on("connection", (socket) => {
        this.#sockets.add(socket);
        socket.on("error", () => {}).setTimeout(HELLO_MS, () => socket.destroy());
        socket.once("data", (bytes) => {
          const hello = helloIn(bytes, secret);
          if (hello === undefined) {
            const message = `A caller from ${socket.remoteAddress} did not give ${SECRET_VARIABLE}, and was turned away.`;
            this.#onProgress({ kind: "warning", message });
            return socket.destroy();
          }
          if (hello.ranks !== processes) {
            const problem = `torchrun started ${hello.ranks} ranks, and --processes is ${processes}.`;
            return reject(new InputError({ problem, fix: "Count the ranks of all the machines." }));
          }
          const pipe = pipeOf(socket.setTimeout(0), hello.rank);
          pipes.set(hello.rank, pipe);
          void pipe.ended.then((explain) => reject(explain(false)));
          if (pipes.size < processes) return;
          this.#server.close();
          resolve(this.engines.map((_, rank) => present(pipes.get(rank))));
        });
      });
    });
  }
}

function helloIn(bytes: Buffer, secret: string): z.output<typeof helloSchema> | undefined {
  try {
    const hello = helloSchema.parse(JSON.parse(bytes.toString()));
    return timingSafeEqual(Buffer.from(hashOf(hello.secret)), Buffer.from(hashOf(secret)))
      ? hello
      : undefined;
  } catch {
    return undefined;
  }
}

function pipeOf(socket: Socket, rank: number): Pipe {
  const explain = (): Error => new StoppedError(`Rank ${rank} stopped. torchrun's output says why.`);
  return {
    requests: socket,
    replies: socket,
    ended: new Promise((resolve) => socket.on("close", () => resolve(explain))),
  };
}
