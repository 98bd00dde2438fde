import { referencesOf } from "../../benchmark/case.ts";
import { present } from "../../support/errors.ts";
import { bestCoverage } from "../matchers.ts";
import type { Strategy } from "../strategy.ts";

export const grpoAnswer: Strategy = {
  name: "grpo-answer",
  warmStart: "answer",
  grade: (groups) =>
    groups.map(({ rollouts }) => ({ rewards: rollouts.map(({ correct }) => Number(correct)) })),
};

/** The paper gives no formula for this row. Ours pays for covering the reference, whatever the answer. */
export const grpoFlow: Strategy = {
  name: "grpo-flow",
  warmStart: "flow",
  grade: (groups, { matcherFor, settings }) =>
    Promise.all(
      groups.map(async ({ clinicalCase, rollouts }) => {
        const flows = rollouts.map(({ flow }) => flow);
        const matcher = await matcherFor(clinicalCase, flows);
        const process = flows.map((flow) => bestCoverage(matcher, referencesOf(clinicalCase), flow));
        const rewards = rollouts.map(
          ({ correct }, k) => Number(correct) + settings.processWeight * present(process[k]),
        );
        return { rewards, process };
      }),
    ),
};
