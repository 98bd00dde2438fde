import { z } from "zod";
import { SPLITS } from "../benchmark/case.ts";
import { GUIDELINE_SETTINGS } from "../benchmark/guidelines.ts";
import { REPLY_FORMS } from "../flow/prompt.ts";
import { judgeSettingsSchema } from "../judge/open.ts";
import { callSettingsSchema } from "../model/settings.ts";
import { InputError } from "../support/errors.ts";
import { flagOf, parseOptions, text } from "../support/schema.ts";

const count = z.int().min(1);

export const decodingSchema = z.object({
  maxTokens: count
    .optional()
    .describe("the longest reply (default: 1024 for a local model, else the server's)"),
  temperature: z.number().min(0).optional().describe("(default: 0 for a local model, else the server's)"),
});

/** What decides a case's result, besides the case, the models and the judge. */
const trialSchema = z.object({
  setting: z.enum(["single", "multi"]).default("single").describe("one prompt and one reply, or a dialogue"),
  protocol: z
    .enum(["mega-cdp", "guider", "amega"])
    .optional()
    .describe("a paper's settings, to compare with its tables"),
  guideline: z
    .enum(GUIDELINE_SETTINGS)
    .optional()
    .describe(
      "how much of the guideline a prompt holds (default: full, or what an adapter was trained with)",
    ),
  options: z.enum(["show", "hide"]).default("show").describe("whether the model sees a case's options"),
  reply: z
    .enum(REPLY_FORMS)
    .default("flow")
    .describe("the form to ask for; under free, a model judge draws the steps out of plain prose"),
  maxTurns: count
    .optional()
    .describe("the doctor's messages in a dialogue (default: 30, more for a long pathway)"),
  ...decodingSchema.shape,
});

export const evalSettingsSchema = z.strictObject({
  ...judgeSettingsSchema.shape,
  ...trialSchema.shape,
  split: z
    .enum([...SPLITS, "all"])
    .optional()
    .describe("(default: test, if there is one)"),
  limit: count.optional().describe("take a seeded sample of this many cases"),
  require: z.array(text).optional().meta({
    title: "gate",
    description: "exit with status 1 unless this holds, such as 'accuracy>=0.9'; repeat it for each",
  }),
  ...callSettingsSchema.shape,
});

export type EvalSettings = z.output<typeof evalSettingsSchema>;
export type TrialSettings = z.output<typeof trialSchema>;

type Given = z.input<typeof evalSettingsSchema>;

/** What one choice implies for the settings that were not given. */
function implied({ protocol, reply, setting }: Given): Given {
  if (protocol === "amega") return { temperature: 0, judgeRuns: 11, reply: "free" };
  if (protocol === "guider") return { ...implied({ reply }), temperature: 0 };
  if (protocol === undefined) return reply === "free" ? { options: "hide" } : {};
  return {
    judgeRuns: 5,
    options: "hide",
    ...(setting === "multi" ? { maxTurns: 30 } : { reply: "headings" }),
  };
}

export function evalSettingsOf(options: Given & { patient?: unknown }): EvalSettings {
  const { patient, ...rest } = options;
  const given = Object.fromEntries(Object.entries(rest).filter(([, value]) => value !== undefined));
  const settings = parseOptions(evalSettingsSchema, { ...implied(options), ...given });
  const ofOtherSetting = { single: ["patient", "maxTurns"], multi: ["reply"] } as const;
  const idle = ofOtherSetting[settings.setting].find((name) => options[name] !== undefined);
  if (idle === undefined) return settings;
  throw new InputError({
    problem: `${flagOf(idle)} means nothing under --setting ${settings.setting}.`,
    fix: "Leave it out, or change --setting.",
  });
}

export function trialSettingsOf(settings: EvalSettings): TrialSettings {
  return trialSchema.parse(settings);
}
