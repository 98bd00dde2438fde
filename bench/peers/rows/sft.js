import { inTurn, speedRow } from "../contest.js";
import { openTrainers } from "../local/steps.js";

export async function rows(options) {
  const { supervised, caseOf, random } = await openTrainers(options);
  const { ours, trl } = supervised(16, () => caseOf(100 + random.below(200), 1 + random.below(6)));
  const { guidepath, TRL } = await inTurn(options.runs, {
    guidepath: ours,
    // Sorting by length, in small passes, spares it most of its padding.
    TRL: trl(options.device === "cpu" ? 2 : 8, { train_sampling_strategy: "group_by_length" }),
  });
  return [speedRow("SFT step, mixed lengths", 1.3, guidepath, TRL)];
}
