import { appendFileSync } from "node:fs";
import { expect, test } from "vitest";
import { writeReply } from "../../src/flow/prompt.ts";
import { Random } from "../../src/support/random.ts";
import { textsIn, verdictOn } from "../judge/support/scripted.ts";
import { project } from "../support/project.ts";
import { chatServer, promptOf } from "../support/server.ts";
import { numberedCases, numberIn, RIGHT, WRONG } from "./support.ts";

const FAILURE = { status: 500, headers: { "retry-after-ms": "1" }, body: { error: { message: "Busy" } } };

async function setUp(count, answer = () => RIGHT) {
  const work = project({ "cases.jsonl": numberedCases(count) });
  const server = await chatServer(answer);
  return { work, server, command: `eval cases.jsonl --model ${server.model} --judge lexical` };
}

test("failed cases are counted, left out of every mean, and alone asked again", async () => {
  let isBroken = true;
  const { work, server, command } = await setUp(10, (prompt) => {
    if (numberIn(prompt) % 2 === 1) return isBroken ? FAILURE : WRONG;
    return numberIn(prompt) === 0 ? WRONG : RIGHT;
  });
  const first = await work.run(`${command} --require accuracy>=0.5`);
  expect(first.status).toBe(3);
  expect(first.stdout).toMatch(/cases scored +5 of 10\n +failed +5\naccuracy ↑ +0\.800/);
  expect(first.stdout).toMatch(/Incomplete.*FAILED: accuracy>=0.5/s);

  [isBroken, server.requests.length] = [false, 0];
  const { results, isComplete } = await work.json(command);
  expect(server.requests.map(promptOf).map(numberIn).sort()).toEqual([1, 3, 5, 7, 9]);
  expect(results[0]).toMatchObject({ errors: 0, resumed: 5, metrics: { accuracy: { value: 0.4 } } });
  expect(isComplete).toBe(true);
});

test("with nothing scored there is no score", async () => {
  const { work, command } = await setUp(2, () => FAILURE);
  const { status, stdout } = await work.run(`${command} --json`);
  expect(status).toBe(3);
  expect(JSON.parse(stdout).results[0]).toMatchObject({ cases: 2, errors: 2 });
  expect(JSON.parse(stdout).results[0].metrics).toEqual({});
});

test("a reworded case is asked again, and a corrected outcome only scored again", async () => {
  let isBroken = true;
  const { work, server, command } = await setUp(4, (prompt) =>
    isBroken && numberIn(prompt) === 3 ? FAILURE : RIGHT,
  );
  await work.run(`${command} --out run`);
  appendFileSync(work.path("run/results.jsonl"), '{"key":"half a li');
  work.write(
    "cases.jsonl",
    numberedCases(4, (index) => [{}, { vignette: "Patient number 1 is well." }, { outcome: "Wait" }][index]),
  );
  [isBroken, server.requests.length] = [false, 0];
  const { results } = await work.json(`${command} --out run`);
  expect(server.requests.map(promptOf).map(numberIn).sort()).toEqual([1, 3]);
  expect(results[0].metrics.accuracy.value).toBe(0.75);
  expect(work.rows("run/results.jsonl")).toHaveLength(4);
});

test("a finished run is never passed off as new, unless the model's version is named", async () => {
  let reply = RIGHT;
  const { work, command } = await setUp(2, () => reply);
  const accuracy = async (flags) => (await work.json(command + flags)).results[0].metrics.accuracy.value;
  expect([await accuracy(""), await accuracy(" --model-version 1 --out a")]).toEqual([1, 1]);
  reply = WRONG;
  expect([
    await accuracy(""),
    await accuracy(" --model-version 1 --out b"),
    await accuracy(" --model-version 2 --out b"),
  ]).toEqual([0, 1, 0]);
});

test("another judge scores the saved replies, but a gate never rests on them", async () => {
  let reply = WRONG;
  const { work, server, command } = await setUp(3, () => reply);
  const lenient = await chatServer((prompt) => verdictOn(prompt, () => 5));
  await work.json(command);
  const { results } = await work.json(`${command} --judge ${lenient.model}`);
  expect(results[0]).toMatchObject({ judge: lenient.model, metrics: { accuracy: { value: 1 } } });
  expect(server.requests).toHaveLength(3);
  reply = RIGHT;
  expect((await work.run(`${command} --require accuracy>=1`)).status).toBe(0);
  expect(server.requests).toHaveLength(6);
});

test("a judge that gave no usable verdict is asked again by the next command", async () => {
  let isRambling = true;
  const { work, server, command } = await setUp(1, () => WRONG);
  const judge = await chatServer((_, { body }) =>
    isRambling ? "Quite good." : verdictOn(body.messages[0].content, () => 1),
  );
  const judged = `${command} --judge ${judge.model} --model-version 1`;
  expect((await work.run(judged)).status).toBe(3);
  isRambling = false;
  expect((await work.json(judged)).results[0]).toMatchObject({ errors: 0, scored: 1 });
  expect(server.requests).toHaveLength(1);
});

test("a run killed at ten random moments gives the same results, and asks again only for what was in flight", async () => {
  const [cases, concurrency] = [80, 3];
  const random = new Random("kills");
  let [running, untilKill] = [undefined, Number.POSITIVE_INFINITY];
  const server = await chatServer((prompt, { body }) => {
    if (--untilKill === 0) setTimeout(() => running.child.kill("SIGKILL"), random.below(4));
    if (body.model === "judge")
      return verdictOn(prompt, (a) => 1 + ((a.length + textsIn(prompt, "P").join().length) % 5));
    const number = numberIn(prompt);
    return writeReply("en", { steps: [`Finding ${number}`], answer: `Plan ${number ** 3}` });
  });
  const work = project({ "cases.jsonl": numberedCases(cases) });
  const command = `eval cases.jsonl --model ${server.model} --judge ${server.named("judge")} --concurrency ${concurrency}`;
  const alone = await work.json(`${command} --out alone`);
  const needed = server.requests.splice(0).length;
  expect(needed).toBe(3 * cases);

  for (let kill = 0; kill < 10; kill++) {
    untilKill = 1 + random.below(16);
    running = work.start(`${command} --out killed`);
    expect((await running.ended).status).toBe(null);
  }
  const killed = await work.json(`${command} --out killed`);
  expect({ ...killed.results[0], resumed: 0 }).toEqual(alone.results[0]);
  const byCase = (run) => work.rows(`${run}/results.jsonl`).sort((a, b) => a.case.localeCompare(b.case));
  expect(byCase("killed")).toEqual(byCase("alone"));
  // The model and the judge each have that many in flight.
  expect(server.requests.length - needed).toBeLessThanOrEqual(10 * 2 * concurrency);
});

test("a second command on a run in use is refused, and Ctrl-C ends the first", async () => {
  const { work, server, command } = await setUp(1, () => undefined);
  const first = work.start(command);
  await expect.poll(() => server.requests, { timeout: 60_000 }).toHaveLength(1);
  expect(await work.run(command)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/Another command/),
  });
  first.child.kill("SIGINT");
  expect((await first.ended).status).toBe(130);
});
