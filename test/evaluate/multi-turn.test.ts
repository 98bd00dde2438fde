import { expect, test } from "vitest";
import { project } from "../support/project.ts";
import { chatServer, promptOf } from "../support/server.ts";
import { exampleProject, numberedCases, OUTCOME, valuesOf } from "./support.ts";

/** A doctor that knows these cases' pathways, and follows the one that fits the answers so far. */
function doctorOf(work, branchesOf) {
  return (_, { body: { messages } }) => {
    const answers = messages
      .slice(1)
      .filter(({ role }) => role === "user")
      .map(({ content }) => /^(yes|是)/i.test(content));
    const { questions, outcome } = work.cases.find((one) =>
      answers.every((answer, turn) => branchesOf(one)[turn] === answer),
    );
    return questions[answers.length] ?? `**Final Conclusion**: ${outcome}`;
  };
}

const QUESTIONS = ["Is your systolic pressure 160 mmHg or higher?", "Are you pregnant?"];
const scripted = (_, { body }) =>
  [...QUESTIONS, `Final Conclusion: ${OUTCOME}`][(body.messages.length - 1) / 2];

test("a doctor that walks the tree scores perfectly with the rule patient, and never sees a vignette", async () => {
  const work = await exampleProject("sore-throat.yaml");
  const branchesOf = ({ pathway }) => pathway.map((step) => !/^No|under|negative/.test(step));
  const doctor = await chatServer(doctorOf(work, branchesOf));
  const { results } = await work.json(`eval bench --model ${doctor.model} --judge lexical --setting multi`);
  expect(results[0]).toMatchObject({ setting: "multi", patient: "rule", cases: 16, errors: 0 });
  expect(valuesOf(results[0])).toMatchObject({ accuracy: 1, pccDtw: 0, faithful: 1, successRate: 1 });
  const heard = doctor.requests.map(promptOf).join();
  expect(work.cases.filter(({ vignette }) => heard.includes(vignette))).toEqual([]);
});

async function setUp(doctorAnswer, patientAnswer, count = 1) {
  const work = project({ "cases.jsonl": numberedCases(count, () => ({ questions: QUESTIONS })) });
  const [doctor, patient] = [await chatServer(doctorAnswer), await chatServer(patientAnswer)];
  const command = `eval cases.jsonl --model ${doctor.model} --patient ${patient.model} --judge lexical --setting multi`;
  return { work, doctor, patient, command };
}

test("a failed call to the patient is an error and not the doctor's failure, and the dialogue resumes", async () => {
  let isBroken = true;
  const failure = { status: 500, headers: { "retry-after-ms": "1" }, body: {} };
  const { work, doctor, command } = await setUp(scripted, (prompt) =>
    isBroken && prompt.includes("pregnant") ? failure : "Yes",
  );
  expect(JSON.parse((await work.run(`${command} --json`)).stdout).results[0]).toMatchObject({
    errors: 1,
    scored: 0,
  });
  isBroken = false;
  expect(valuesOf((await work.json(command)).results[0])).toMatchObject({ faithful: 1 });
  expect(doctor.requests).toHaveLength(3);
});

test("a dialogue that reaches the turn limit has no outcome, and its broken turns are counted", async () => {
  const { work, doctor, command } = await setUp(
    () => QUESTIONS.join(" "),
    () => "Unknown",
  );
  const [{ forms, metrics, diagnosis }] = (await work.json(`${command} --max-turns 4`)).results;
  expect(doctor.requests).toHaveLength(4);
  expect([forms.turnLimit, metrics.accuracy.value, metrics.successRate.value]).toEqual([1, 0, 0]);
  expect(diagnosis.dialogues).toMatchObject({ turns: 4, doctor: { severalQuestions: 4, repeat: 3 } });
});

test("a turn limit that a pathway cannot fit in is warned of", async () => {
  const { work, command } = await setUp(scripted, () => "Yes");
  expect((await work.run(`${command} --max-turns 2`)).stderr).toContain(
    "1 of 1 pathways need more than 2 turns",
  );
});

test.each([
  ["", 12],
  [" --temperature 0", 3],
])("dialogues that open alike share the doctor's replies only if it is greedy:%s", async (flags, calls) => {
  const { work, doctor, command } = await setUp(scripted, () => "Yes", 4);
  await work.json(command + flags);
  expect(doctor.requests).toHaveLength(calls);
});

test("a dry run counts whole dialogues", async () => {
  const { work, command } = await setUp(scripted, () => "Yes", 5);
  const { usage } = await work.json(`${command} --dry-run`);
  expect(usage.models.map(({ role, calls }) => [role, calls])).toEqual([
    ["patient", 10],
    ["model", 15],
  ]);
});

test("cases with no facts need a model to play the patient", async () => {
  const { work, doctor } = await setUp(scripted, () => "Yes");
  const { status, stderr } = await work.run(
    `eval cases.jsonl --model ${doctor.model} --judge lexical --setting multi`,
  );
  expect([status, stderr]).toEqual([2, expect.stringMatching(/cases\.jsonl:1: .*--patient MODEL/)]);
  expect(doctor.requests).toEqual([]);
});
