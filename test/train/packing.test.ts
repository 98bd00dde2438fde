import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { batchesOf } from "../../src/engine/encoder.ts";
import { deal, microBatches, pack, unpack } from "../../src/engine/packing.ts";
import { prefixTree, sharedLength } from "../../src/engine/prefix-tree.ts";
import { PromptCache } from "../../src/engine/prompt-cache.ts";
import { MOST_ROWS, Sampler } from "../../src/engine/sampler.ts";
import { unique } from "../../src/support/collections.ts";

const SEEDED = { seed: 1, numRuns: 300 };
// With three tokens, sequences often share a start.
const tokens = (minLength) => fc.array(fc.nat(2), { minLength, maxLength: 7 });
const target = fc.record({ prompt: tokens(1), reply: tokens(1), temperature: fc.constantFrom(1, 0.5) });

/** For each slot, all the tokens that it attends to. */
function contextsOf(segments) {
  const upTo = (index) =>
    index === null ? [] : [...upTo(segments[index].parent), ...segments[index].tokens];
  return segments.flatMap(({ tokens, parent }) =>
    tokens.map((_, place) => [...upTo(parent), ...tokens.slice(0, place + 1)]),
  );
}

function expectSameTargets(some, others) {
  expect(some).toHaveLength(others.length);
  expect(others.every((one) => some.includes(one))).toBe(true);
}

const prefixesOf = (sequence) => sequence.map((_, place) => sequence.slice(0, place + 1));

test("in a prefix tree each token sees just its own sequence, and each distinct prefix stands once", () => {
  const property = fc.property(fc.array(tokens(0)), (sequences) => {
    const { segments, slots, size } = prefixTree(sequences);
    const contexts = contextsOf(segments);
    expect(slots.map((row) => row.map((slot) => contexts[slot]))).toEqual(sequences.map(prefixesOf));
    expect(size).toBe(unique(sequences.flatMap(prefixesOf).map(String)).length);
    expect(contexts).toHaveLength(size);
    expect(segments.every(({ parent }, index) => parent === null || parent < index)).toBe(true);
  });
  fc.assert(property, SEEDED);
});

test("a packed row picks each reply token once, after its own context and at its own temperature", () => {
  const property = fc.property(fc.array(target, { minLength: 1 }), (targets) => {
    const { tree, slots, temperatures, picks } = pack(targets);
    const contexts = contextsOf(tree.segments);
    const picked = picks.map(([index, token]) => [contexts[slots[index]], temperatures[index], token]);
    expect(unpack(targets, picked)).toEqual(
      targets.map(({ prompt, reply, temperature }) =>
        reply.map((token, place) => [[...prompt, ...reply.slice(0, place)], temperature, token]),
      ),
    );
    expect(slots).toHaveLength(
      unique(picked.map(([context, temperature]) => `${context} ${temperature}`)).length,
    );
  });
  fc.assert(property, SEEDED);
});

test("a target's last token is learnt even where it is the padding token too, and nothing after it is", () => {
  const rows = [
    [8, 9, 2],
    [8, 9, 4, 5, 2],
  ].map((reply) => ({ prompt: [2, 1], reply, temperature: 1 }));
  expect(pack(rows).picks.map(([, token]) => token)).toEqual([8, 9, 2, 8, 9, 4, 5, 2]);
});

test("micro-batches hold every target once, keep a case whole, and pass the budget only for one case", () => {
  const property = fc.property(fc.array(fc.array(target, { maxLength: 3 })), fc.nat(40), (groups, budget) => {
    const batches = microBatches(groups, { usual: budget, most: Number.POSITIVE_INFINITY });
    expectSameTargets(batches.flat(), groups.flat());
    for (const batch of batches) {
      const cases = groups.filter((group) => group.some((one) => batch.includes(one)));
      expectSameTargets(cases.flat(), batch);
      const inputs = batch.map(({ prompt, reply }) => [...prompt, ...reply.slice(0, -1)]);
      const shared = sharedLength(inputs);
      if (cases.length !== 1)
        expect(prefixTree(inputs).size - shared).toBeLessThanOrEqual(Math.max(budget, shared));
    }
  });
  fc.assert(property, SEEDED);
});

test("a case that passes the limit is split, down to single replies", () => {
  const property = fc.property(fc.array(fc.array(target, { maxLength: 5 })), fc.nat(20), (groups, limit) => {
    const batches = microBatches(groups, { usual: limit, most: limit });
    expectSameTargets(batches.flat(), groups.flat());
    for (const batch of batches) {
      const inputs = batch.map(({ prompt, reply }) => [...prompt, ...reply.slice(0, -1)]);
      expect(prefixTree(inputs).size - sharedLength(inputs)).toBeLessThanOrEqual(limit);
    }
  });
  fc.assert(property, SEEDED);
});

test("short cases fill the room that long ones leave", () => {
  const groups = [60, 70, 40, 30].map((length) => [
    { prompt: Array(length).fill(length), reply: [1], temperature: 1 },
  ]);
  const batches = microBatches(groups, { usual: 100, most: 2000 });
  expect(batches.map((batch) => batch.map(({ prompt }) => prompt.length))).toEqual([
    [70, 30],
    [60, 40],
  ]);
});

test("replies to kept prompts fill each pass, across cases", () => {
  const groups = [1, 2].map((first) => {
    const prompt = Array(80).fill(first);
    return [3, 4, 5].map((token) => ({ prompt, reply: Array(100).fill(token), temperature: 1 }));
  });
  const sizes = (lengthKept) =>
    microBatches(groups, { usual: 250, most: 2000 }, lengthKept).map(({ length }) => length);
  expect(sizes(() => 79)).toEqual([2, 2, 2]);
  expect(sizes(() => 0)).toEqual([3, 3]);
});

test("a known slot has the same context as the kept one, and no slot is known below one whose logits are wanted", async () => {
  const property = fc.asyncProperty(
    fc.array(tokens(2), { minLength: 1 }),
    fc.array(target, { minLength: 1 }),
    async (prompts, targets) => {
      const call = vi.fn(async () => 1);
      const cache = new PromptCache({ call }, 1);
      await cache.keep(prompts);
      const kept = contextsOf(call.mock.calls[0][1].segments);
      const { tree, slots } = pack(targets);
      const contexts = contextsOf(tree.segments);
      const isBelowWanted = (context) =>
        slots.some((slot) => sharedLength([contexts[slot], context]) === contexts[slot].length);
      expect(cache.knownIn(tree, slots).slots).toEqual(
        contexts.map((context) => (isBelowWanted(context) ? -1 : kept.map(String).indexOf(String(context)))),
      );
    },
  );
  await fc.assert(property, SEEDED);
});

test("ranks are dealt every case once, in order, and no load is a whole case above another", () => {
  const property = fc.property(fc.array(fc.nat(50)), fc.integer({ min: 1, max: 5 }), (sizes, ranks) => {
    const hands = deal([...sizes.keys()], ranks, (index) => sizes[index]);
    const inOrder = (indexes) => indexes.toSorted((a, b) => a - b);
    expect(inOrder(hands.flat())).toEqual([...sizes.keys()]);
    expect(hands.map(inOrder)).toEqual(hands);
    const loads = hands.map((hand) => hand.reduce((load, index) => load + sizes[index], 0));
    expect(Math.max(...loads) - Math.min(...loads)).toBeLessThanOrEqual(Math.max(0, ...sizes));
  });
  fc.assert(property, SEEDED);
});

const rowsOn = (guideline, count) =>
  Array.from({ length: count }, (_, row) => ({
    prompt: [...Array(5000).fill(guideline), ...Array(50).fill(row)],
    maxTokens: 200,
  }));
const batchSize = (rows, sharesPrefixes) => new Sampler(undefined, { sharesPrefixes }).batchSize(rows);

test("a sampling batch takes all that it can of one guideline, and ends where the next begins", () => {
  expect(batchSize(rowsOn(1, 100), true)).toBe(MOST_ROWS);
  expect(batchSize([...rowsOn(1, 20), ...rowsOn(2, 20)], true)).toBe(20);
});

test("a prompt counts once against the memory of its rollouts", () => {
  const rows = Array.from({ length: 16 }, (_, first) => Array(2000).fill(first)).flatMap((prompt) =>
    Array(4).fill({ prompt, maxTokens: 200 }),
  );
  expect(batchSize(rows, true)).toBe(64);
});

test("unshared rows go in smaller batches, and the longest row still goes alone", () => {
  expect(batchSize(rowsOn(1, 100), false)).toBe(9);
  expect(batchSize([{ prompt: Array(100_000).fill(1), maxTokens: 1 }, ...rowsOn(1, 2)], false)).toBe(1);
});

test("an encoder's batches hold each row once, within their size, and with little padding", () => {
  const lengths = fc.array(fc.integer({ min: 1, max: 512 }), { maxLength: 60, size: "max" });
  const check = (given) => {
    const rows = given.map((length) => Array(length).fill(0));
    const batches = batchesOf(rows);
    expect(batches.flatMap((batch) => batch.map((row) => rows.indexOf(row))).sort()).toEqual(
      [...rows.keys()].sort(),
    );
    for (const batch of batches) {
      const padded = batch.length * Math.max(...batch.map((row) => row.length));
      expect(padded).toBeLessThanOrEqual(Math.min(2048, batch.flat().length + 150));
    }
  };
  fc.assert(fc.property(lengths, check), { ...SEEDED, numRuns: 50 });
});
