import { referencesOf } from "../../benchmark/case.ts";
import { CallError } from "../../model/model.ts";
import { present } from "../../support/errors.ts";
import { bestCoverage, type Steps } from "../matchers.ts";
import { guiderRewards } from "../rewards.ts";
import type { Group, Strategy, Tools } from "../strategy.ts";

const AUTO = { each: 2, most: 8 };

/** One model in two roles: the policy learns from GUIDER's reward, and the controller from the reference flow. */
export const guider: Strategy = {
  name: "guider",
  warmStart: "flow",
  paperWarmStart: "answer",
  hasController: true,
  async grade(groups, tools) {
    // The process reward is paid only for a flow with a right answer, so a case with none needs no proposals.
    const earning = groups.filter(
      ({ clinicalCase, rollouts }) =>
        referencesOf(clinicalCase).length > 0 &&
        rollouts.some(({ correct, flow }) => correct && flow.length > 0),
    );
    const proposed = await proposalsFor(earning, tools);
    return Promise.all(
      groups.map(async (group) => {
        const { clinicalCase, rollouts } = group;
        const proposals = proposed.get(group) ?? [];
        if (proposals instanceof CallError) return proposals;
        const [reference = [], ...alternatives] = referencesOf(clinicalCase);
        const flows = proposals.length === 0 ? [] : [...proposals, ...rollouts.map(({ flow }) => flow)];
        const { rewards, process } = guiderRewards(
          { reference, alternatives, proposals, rollouts },
          { ...tools.settings, matcher: await tools.matcherFor(clinicalCase, flows, proposals) },
        );
        return {
          rewards,
          proposals,
          process: rollouts.map(({ correct }, k) => (correct ? process[k] : undefined)),
        };
      }),
    );
  },
};

/** Under `auto`, a case is given more until one of them covers a whole reference. */
async function proposalsFor(
  groups: readonly Group[],
  { settings: { proposals: count }, propose, matcherFor }: Tools,
): Promise<Map<Group, Steps[] | CallError>> {
  const { each, most } = count === "auto" ? AUTO : { each: count, most: count };
  const proposed = new Map<Group, Steps[] | CallError>();

  async function wantsMore(group: Group, latest: Steps[] | CallError): Promise<boolean> {
    const all =
      latest instanceof CallError ? latest : [...((proposed.get(group) as Steps[]) ?? []), ...latest];
    proposed.set(group, all);
    if (all instanceof CallError || all.length >= most) return false;
    const matcher = await matcherFor(group.clinicalCase, all);
    return all.every((proposal) => bestCoverage(matcher, referencesOf(group.clinicalCase), proposal) < 1);
  }

  for (let waiting = groups; waiting.length > 0; ) {
    const drawn = await propose(waiting, each);
    const wanted = await Promise.all(waiting.map((group, index) => wantsMore(group, present(drawn[index]))));
    waiting = waiting.filter((_, index) => wanted[index]);
  }
  return proposed;
}
