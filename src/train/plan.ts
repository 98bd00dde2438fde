import { dirname } from "node:path";
import { LEAST_SECRET_LENGTH, SECRET_VARIABLE } from "../engine/ranks.ts";
import type { Source } from "../engine/verbs.ts";
import type { ModelFunction } from "../model/model.ts";
import { Keys } from "../model/remote/keys.ts";
import { type ModelSpec, parseModelSpec } from "../model/spec.ts";
import { readManifest } from "../run/run-folder.ts";
import { InputError } from "../support/errors.ts";
import { flagOf, parseOptions } from "../support/schema.ts";
import { PRESETS } from "./presets.ts";
import {
  FIRST_STAGE_SETTINGS,
  type GivenSettings,
  SECOND_STAGE_SETTINGS,
  type TrainSettings,
  trainSettingsSchema,
  without,
} from "./settings.ts";
import { readSettingsFile } from "./settings-file.ts";
import { SFT } from "./sft-stage.ts";
import { readStart, type Start } from "./start.ts";
import { STRATEGIES } from "./strategies/built-in.ts";
import type { StrategyName } from "./strategies/names.ts";
import type { Strategy } from "./strategy.ts";

export interface PlanOptions extends Omit<GivenSettings, "strategy" | "controller" | "judge"> {
  /** `hf:ORG/NAME`, or a model's folder. `from` implies it. */
  model?: string;
  /** A YAML file of settings. Those given here win over it. */
  settings?: string;
  strategy?: StrategyName | Strategy;
  controller?: string | ModelFunction;
  judge?: string | ModelFunction;
}

/** How a run is to train, read and checked before any case is read or any model opened. */
export interface Plan {
  base: Source;
  settings: TrainSettings;
  strategy: Strategy;
  start?: Start;
  controller?: ModelSpec;
  judge?: ModelSpec;
  warnings: string[];
}

const PAPER: GivenSettings = { match: "words", precision: "4bit", validationCases: 0 };

export async function planOf({ model, settings: file, ...options }: PlanOptions): Promise<Plan> {
  const filed = file === undefined ? {} : readSettingsFile(file, trainSettingsSchema).content;
  const { strategy: named, controller, judge, ...given } = { ...filed, ...without(options, []) };
  const start = given.from === undefined ? undefined : await readStart(given.from);
  // A run records what a preset stood for, and not its name, which a later version may give to other values.
  const { preset: _, ...parsed } = parseOptions(trainSettingsSchema, {
    ...(given.protocol && PAPER),
    ...(given.preset && PRESETS[given.preset]),
    ...(start && { guideline: start.guideline, ...start.shape }),
    ...given,
    strategy: typeof named === "object" ? undefined : named,
  });
  const strategy: Strategy = typeof named === "object" ? named : STRATEGIES[parsed.strategy];

  // An experiment gives all its strategies the same settings, so an idle one is no error.
  const isUsed = { controller: strategy.hasController, judge: strategy.needsJudge };
  const [controllerSpec, judgeSpec] = [isUsed.controller && controller, isUsed.judge && judge].map((one) =>
    one ? parseModelSpec(one) : undefined,
  );
  const unnamed = Object.entries({
    controller: !options.controller && controllerSpec,
    judge: !options.judge && judgeSpec,
  });
  for (const [role, spec] of unnamed) {
    // A run may be a stranger's, and its servers are not the user's choice.
    if (file === undefined || !spec || spec.kind !== "remote" || !readManifest(dirname(file))) continue;
    const problem = `This run's ${role} is ${spec.name}, which would be sent your cases.`;
    throw new InputError({ file, problem, fix: `To allow that, name it with ${flagOf(role)}.` });
  }
  const idle = Object.entries({ controller: controller && !controllerSpec, judge: judge && !judgeSpec });
  const plan = {
    base: baseOf(model, start),
    settings: {
      ...parsed,
      strategy: strategy.name,
      warmStart: parsed.warmStart ?? (parsed.protocol && strategy.paperWarmStart) ?? strategy.warmStart,
      controller: controllerSpec?.name,
      judge: judgeSpec?.name,
    },
    strategy,
    start,
    controller: controllerSpec,
    judge: judgeSpec,
    warnings: idle.flatMap(([name, isIdle]) =>
      isIdle ? `${strategy.name} has no use for ${flagOf(name)}.` : [],
    ),
  };
  const problems = [...strategyProblems(plan), ...rankProblems(plan.settings)];
  if (problems.length > 0) throw new InputError(problems.map(([problem, fix]) => ({ problem, fix })));
  checkKeys([controllerSpec, judgeSpec], parsed.headerEnv);
  return plan;
}

/** The settings that have no bearing on this run's weights, for want of their stage. */
export function idleSettings({ strategy, start }: Plan): string[] {
  return [
    ...(start ? FIRST_STAGE_SETTINGS : []),
    ...(strategy.grade ? [] : [...SECOND_STAGE_SETTINGS, "protocol"]),
  ];
}

/** A key is otherwise read at the first call, which can be hours of training away. */
export function checkKeys(specs: readonly (ModelSpec | undefined)[], headerEnv?: readonly string[]): void {
  const keys = new Keys(headerEnv);
  for (const spec of specs) if (spec?.kind === "remote") keys.for(spec)();
}

function baseOf(model: string | undefined, start: Start | undefined): Source {
  if (model === undefined) {
    if (start) return start.base;
    throw new InputError({
      problem: "No model was given.",
      fix: "Name one with --model, or a run with --from.",
    });
  }
  const spec = parseModelSpec(model);
  if (spec.kind !== "local" || spec.adapter !== undefined) {
    throw new InputError({
      problem: `Training starts from a whole model's weights, which ${spec.name} does not hold.`,
      fix: "Use hf:ORG/NAME or a model's folder. To go on from a run, use --from.",
    });
  }
  if (start === undefined || start.base.source === spec.base.source) return start?.base ?? spec.base;
  throw new InputError({
    file: start.adapter,
    problem: `This was trained on ${start.base.source}.`,
    fix: "Leave --model out.",
  });
}

function* strategyProblems({
  strategy,
  settings,
  start,
  judge,
}: Plan): Generator<[problem: string, fix: string]> {
  const { name, warmStart, grade, needsJudge } = strategy;
  if (!/^[a-z][a-z\d-]*$/.test(name ?? "") || name === SFT)
    yield [
      `A strategy cannot be named "${name}".`,
      `Use small letters, digits and hyphens, and not "${SFT}".`,
    ];
  if (needsJudge && !judge)
    yield [`${name} has a language model score each rollout.`, "Name one with --judge."];
  if (!grade && start)
    yield [`${name} has only a first stage, which --from replaces.`, "Leave one of them out."];
  if (!grade && settings.warmStart !== warmStart)
    yield [
      `${name} cannot have --warm-start ${settings.warmStart}.`,
      `Use --strategy sft-${settings.warmStart}.`,
    ];
  for (const setting of ["loraRank", "loraScale"] as const) {
    if (start && start.shape[setting] !== settings[setting])
      yield [`${start.adapter} has ${flagOf(setting)} ${start.shape[setting]}.`, "Leave that setting out."];
  }
}

function* rankProblems({
  processes,
  listen,
  device,
}: TrainSettings): Generator<[problem: string, fix: string]> {
  if ((processes > 1 || listen) && /mps|:/.test(device))
    yield [
      `Ranks cannot share --device ${device}.`,
      "Use cpu or cuda, and choose GPUs with CUDA_VISIBLE_DEVICES.",
    ];
  if (listen && (process.env[SECRET_VARIABLE] ?? "").length < LEAST_SECRET_LENGTH) {
    yield [
      "Ranks on other machines are sent the cases, so they must give a secret.",
      `Set ${SECRET_VARIABLE} to the same ${LEAST_SECRET_LENGTH} or more random characters here and there.`,
    ];
  }
}
