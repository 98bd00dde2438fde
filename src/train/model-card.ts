import { basename, isAbsolute } from "node:path";
import { stringify } from "yaml";
import type { Source } from "../engine/verbs.ts";
import { VERSION } from "../support/version.ts";
import { describeMeasures } from "./log.ts";
import { INCIDENTAL_SETTINGS, SECOND_STAGE_SETTINGS, type TrainSettings, without } from "./settings.ts";
import type { StageSummary } from "./summary.ts";

export const CARD_FILE = "README.md";

export interface Card {
  base: Source;
  settings: Partial<TrainSettings>;
  /** Those that made these weights. */
  stages: readonly StageSummary[];
  patients: number;
  isMerged?: boolean;
}

/** Weights get passed around, so their card holds no case, no path and no server's address. */
export function modelCard({
  base: { source, revision },
  settings,
  stages,
  patients,
  isMerged,
}: Card): string {
  const isOnHub = !isAbsolute(source);
  const base = isOnHub ? source : basename(source);
  const header = {
    library_name: isMerged ? "transformers" : "peft",
    ...(isOnHub && { base_model: source }),
    pipeline_tag: "text-generation",
    tags: ["guidepath", ...(isMerged ? [] : ["lora"])],
  };
  const hidden = ["from", "controller", "judge", "modelVersion", ...INCIDENTAL_SETTINGS];
  const isReinforced = stages.some(({ groups }) => groups !== undefined);
  const shown = without(settings, [
    ...hidden,
    ...(isReinforced ? [] : ["strategy", ...SECOND_STAGE_SETTINGS]),
  ]);
  const history = [
    ...(settings.from ? ["- It starts from an adapter of an earlier run."] : []),
    ...stages.map(({ name, steps, validation }) => {
      const scores =
        validation && ` On ${validation.cases} validation cases: ${describeMeasures(validation)}.`;
      return `- \`${name}\`, to update ${steps}.${scores ?? ""}`;
    }),
    ...(settings.controller && isReinforced ? ["- A separate model wrote the proposals."] : []),
  ];
  const loading = isMerged
    ? 'model = AutoModelForCausalLM.from_pretrained("THIS_FOLDER")'
    : `from peft import PeftModel

base = AutoModelForCausalLM.from_pretrained("${base}"${revision ? `, revision="${revision}"` : ""})
model = PeftModel.from_pretrained(base, "THIS_FOLDER")`;

  return `---
${stringify(header)}---

# ${base}, trained to follow clinical guidelines

${isMerged ? "A whole model with a LoRA adapter folded in" : "A LoRA adapter"}, trained with guidepath ${VERSION} on the cases of ${patients} patients.

${history.join("\n")}

## Limits

This is for research and evaluation, and gives no medical advice. Weights can repeat what they were trained on: share
them only where those cases may go. The base model's licence applies.

## Use

\`\`\`sh
guidepath ask --model THIS_FOLDER "The patient's story"
\`\`\`

\`\`\`python
from transformers import AutoModelForCausalLM
${loading}
\`\`\`

Use the base model's chat template, with thinking off.

## Settings

\`\`\`yaml
${stringify(shown)}\`\`\`
`;
}
