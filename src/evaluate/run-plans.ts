import { setImmediate } from "node:timers/promises";
import type { Judge } from "../judge/judge.ts";
import { CallError, PendingError } from "../model/model.ts";
import { StoppedError } from "../support/errors.ts";
import { allSettled, forEachConcurrently } from "../support/pool.ts";
import type { OnProgress } from "../support/progress.ts";
import type { Plan, Task } from "./plan.ts";
import type { Results } from "./results.ts";

export interface Running {
  judge: Judge;
  /** A dry run has none. */
  results?: Results;
  /** Cases that may be with the judge or the patient while the model has its fill of others. */
  slack: number;
  onProgress: OnProgress;
}

/** Works through every task that has no result. Gives the reason, if something stopped it. */
export async function runPlans(plans: readonly Plan[], running: Running): Promise<string | undefined> {
  const { judge, results, slack, onProgress } = running;
  const tasks = plans.flatMap((plan) => plan.tasks);
  const isOpen = ({ key }: Task): boolean => results?.get(key) === undefined;
  const tally = { done: tasks.length - tasks.filter(isOpen).length, errors: 0 };
  const report = (): void => onProgress({ kind: "count", task: "Evaluating", total: tasks.length, ...tally });
  const failures: unknown[] = [];

  async function runTask(name: string, { clinicalCase, trial, model, key }: Task): Promise<void> {
    const outcome = await trial.run(model, judge).catch((error) => {
      if (error instanceof PendingError) return undefined;
      if (!(error instanceof CallError)) throw error;
      tally.errors++;
      return { error: error.message };
    });
    if (outcome) results?.save({ key, model: name, case: clinicalCase.id, ...outcome });
    tally.done++;
    if (results) report();
    // Saved replies wait for nothing, and would keep Ctrl-C and the progress bar from their turn.
    await setImmediate();
  }

  async function runInTurn(queue: readonly Plan[]): Promise<void> {
    for (const { spec, model, tasks } of queue) {
      await using _ = model;
      await forEachConcurrently(tasks.filter(isOpen), model.concurrency + slack, async (task) => {
        // What stops one model stops them all.
        if (failures.length === 0) await runTask(spec.name, task).catch((error) => failures.push(error));
      });
    }
  }

  if (results) report();
  // Each server has limits of its own, so they work side by side. Local models share this machine's memory.
  const isLocal = ({ spec }: Plan): boolean => spec.kind === "local";
  const queues = [plans.filter(isLocal), ...plans.filter((plan) => !isLocal(plan)).map((plan) => [plan])];
  await allSettled(queues.map(runInTurn));
  if (failures.length === 0) return undefined;
  if (failures[0] instanceof StoppedError) return failures[0].message;
  throw failures[0];
}
