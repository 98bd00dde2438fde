import { parse } from "node:path";
import { chunks, groupBy } from "../../support/collections.ts";
import { present } from "../../support/errors.ts";
import { allSettled } from "../../support/pool.ts";
import { heldPath } from "../store/names.ts";
import type { Story } from "../store/record.ts";
import type { LoadedTree } from "../trees/load.ts";
import type { Work } from "../work.ts";
import { faultOf, giveawayIn, twinOf } from "./check-vignette.ts";
import { answersKeyOf, type Brief, coveredPathways, planCases, questionKeyOf } from "./plan.ts";
import { verifyVignette } from "./verify.ts";
import { type Order, type Written, writeVignettes } from "./write.ts";

const BRIEFS_IN_A_CALL = 8;

/** What came of a brief: a vignette for each patient, with its fault if it has one. */
interface Result {
  order: Order;
  vignettes: { text: string; fault?: string }[];
}

type Unfinished = "waiting" | "lost";

/** Writes and verifies the vignettes that the trees lack, and forgets those that no longer fit. `takenIds` are
 *  in the case file already. */
export async function makeStories(
  work: Work,
  trees: readonly LoadedTree[],
  takenIds: ReadonlySet<string>,
): Promise<void> {
  const byTree = storiesByTree(work);
  const groups = trees
    .filter(({ isUnsettled }) => !isUnsettled)
    .flatMap((loaded) => {
      const kept = stillFitting(work, loaded, byTree.get(loaded.path) ?? []);
      const briefs = planCases(loaded.tree, kept, work.settings);
      return chunks(briefs, BRIEFS_IN_A_CALL).map((group) => ({ loaded, group }));
    });
  const results = await work.map("Writing cases", groups, async ({ loaded, group }) => ({
    loaded,
    results: await writeTwice(work, loaded, group),
  }));
  for (const [loaded, itsGroups] of groupBy(results, ({ loaded }) => loaded)) {
    const all = itsGroups.flatMap(({ results }) => results);
    // Keeping a part would change the plan of the rest, and with it the requests that a batch is answering.
    if (all.includes("waiting")) continue;
    for (const result of all) if (typeof result === "object") keep(work, loaded, result, takenIds);
  }
}

/** The stories of a tree that is broken, or held for review, wait for its return. */
function storiesByTree({ folder }: Work): Map<string, [string, Story][]> {
  const { stories, trees } = folder.record;
  const byTree = groupBy(stories, ([, { tree }]) => tree);
  const paths = new Set([...folder.list("trees"), ...folder.list("review")]);
  for (const [path, entries] of byTree) {
    const { name } = parse(path);
    if (paths.has(path) || paths.has(heldPath(name)) || trees.get(name)?.draft) continue;
    for (const [id] of entries) stories.delete(id);
  }
  return byTree;
}

function stillFitting(
  { folder, models }: Work,
  { tree }: LoadedTree,
  entries: readonly [string, Story][],
): Map<string, Story> {
  const pathways = coveredPathways(tree);
  const kept = new Map(entries);
  for (const [id, { pathway: key, vignette, dropped }] of entries) {
    const pathway = pathways.get(key);
    if (pathway && (dropped ? dropped.models === models.hash : !giveawayIn(vignette, pathway, tree)))
      continue;
    kept.delete(id);
    folder.record.stories.delete(id);
  }
  return kept;
}

async function writeTwice(
  work: Work,
  loaded: LoadedTree,
  briefs: readonly Brief[],
): Promise<(Result | Unfinished)[]> {
  const first = await writeOnce(work, loaded, briefs);
  if (first.includes("waiting")) return first;
  const faultyIn = (result: Result | Unfinished): Result["vignettes"][number] | undefined =>
    typeof result === "object" ? result.vignettes.find(({ fault }) => fault) : undefined;
  const again = first.flatMap((result): Order[] => {
    const { text, fault } = faultyIn(result) ?? {};
    return typeof result === "object" && fault
      ? [{ ...result.order, rejected: { vignette: present(text), fault } }]
      : [];
  });
  return [
    ...first.filter((result) => !faultyIn(result)),
    ...(again.length > 0 ? await writeOnce(work, loaded, again) : []),
  ];
}

async function writeOnce(
  work: Work,
  loaded: LoadedTree,
  orders: readonly Order[],
): Promise<(Result | Unfinished)[]> {
  const written = await work.attempt(loaded.path, () =>
    writeVignettes(work.models.author, loaded.tree, orders),
  );
  if (typeof written === "string") return [written];
  return allSettled(orders.map((order, index) => examine(work, loaded, order, present(written[index]))));
}

async function examine(
  work: Work,
  { path, tree }: LoadedTree,
  order: Order,
  written: Written,
): Promise<Result | Unfinished> {
  const vignettes = await allSettled(
    order.patients.map((patient, index) => {
      const version = index === 0 ? written : twinOf(written);
      if ("fault" in version) return { text: written.vignette, fault: version.fault };
      const { vignette: text } = version;
      return work.attempt(path, async () => ({
        text,
        fault:
          faultOf(text, patient, tree) ?? (await verifyVignette(work.models.checker, tree, text, patient)),
      }));
    }),
  );
  if (vignettes.every((one) => typeof one === "object")) return { order, vignettes };
  return vignettes.includes("waiting") ? "waiting" : "lost";
}

function keep(
  { folder, models, made }: Work,
  { path, tree }: LoadedTree,
  { order, vignettes }: Result,
  takenIds: ReadonlySet<string>,
): void {
  const { stories, serials } = folder.record;
  function nextId(): string {
    serials.set(path, (serials.get(path) ?? 0) + 1);
    const id = `${parse(path).name}-${serials.get(path)}`;
    return takenIds.has(id) || stories.has(id) ? nextId() : id;
  }
  const ids = vignettes.map(nextId);
  for (const [index, { pathway, facts }] of order.patients.entries()) {
    const { text, fault } = present(vignettes[index]);
    stories.set(present(ids[index]), {
      tree: path,
      pathway: answersKeyOf(pathway, tree),
      vignette: text,
      facts,
      pair: ids[1 - index],
      fork: order.fork && questionKeyOf(order.fork, tree),
      isRewritten: order.rejected && true,
      dropped: fault === undefined ? undefined : { reason: fault, models: models.hash },
    });
    made.cases += Number(fault === undefined);
  }
}
