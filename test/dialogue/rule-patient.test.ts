import fc from "fast-check";
import { expect, test } from "vitest";
import { ruleCases } from "../../src/build/rule-cases.ts";
import { holdDialogue } from "../../src/evaluate/dialogue/dialogue.ts";
import { rulePatient } from "../../src/evaluate/dialogue/rule-patient.ts";
import { mean } from "../../src/support/collections.ts";
import { marksFor, treeNamed } from "./questions.ts";

const PRESSURE = treeNamed("blood-pressure");
const PNEUMONIA = treeNamed("pneumonia-zh");
const MAN = {
  sex: "man",
  age: 58,
  sbp: 172,
  dbp: 96,
  drugs: "none",
  home: 142,
  smoker: false,
  diabetes: true,
};

async function ask(question, { tree = PRESSURE, facts = MAN, yesNo = false, earlier = [] } = {}) {
  const patient = rulePatient({ facts, vignette: "", language: tree.language }, tree, { yesNo });
  const turns = earlier.map((text) => ({ speaker: "doctor", text, broken: [] }));
  return (await patient(question, turns)).text;
}

test.each(["first", "second", "third", "fourth", "fifth"])(
  "of the %s set, on which the rules were tuned, 95% are answered and none wrongly",
  async (name) => {
    const marks = await marksFor(`${name}.yaml`);
    expect(marks.filter(({ mark }) => mark === "wrong")).toEqual([]);
    expect(
      mean(marks.flatMap(({ isRelated, mark }) => (isRelated ? Number(mark === "right") : []))),
    ).toBeGreaterThan(0.95);
  },
);

test("the last set gets no wrong answer, and no fewer right ones than the docs report", async () => {
  const marks = await marksFor("sixth.yaml");
  const right = (code) =>
    marks.filter((one) => one.isRelated && one.language === code && one.mark === "right");
  expect(marks.filter(({ mark }) => mark === "wrong")).toEqual([]);
  expect(right("en").length).toBeGreaterThanOrEqual(172);
  expect(right("zh").length).toBeGreaterThanOrEqual(176);
});

const VERDICTS = { Yes: "yes", No: "no", Unknown: "unknown", 是: "yes", 否: "no", 不清楚: "unknown" };

// With a word before them, the tree's questions are read like any others, and not looked up.
test.each([
  ["blood-pressure", "Thanks. "],
  ["sore-throat", ""],
  ["sore-throat", "Thanks. "],
  ["type-2-diabetes", "Thanks. "],
  ["pneumonia-zh", "请问"],
  ["anticoagulation-zh", "请问"],
  ["child-fever-zh", "请问"],
  ["urinary-infection", "Thanks. "],
  ["head-injury", "Thanks. "],
])("a doctor who walks %s, saying %j first, reaches every case's outcome", async (name, lead) => {
  const tree = treeNamed(name);
  for (const clinicalCase of ruleCases(tree, name, { perPath: 2, choices: 4, seed: 1 })) {
    let node = tree.nodes.get(tree.root);
    const doctor = async ({ messages }) => {
      if (messages.length > 1) {
        const heard = VERDICTS[messages.at(-1).content];
        const branch = node.branches.find(({ verdict }) => verdict === heard);
        expect(branch, `${node.ask} ${JSON.stringify(clinicalCase.facts)}`).toBeDefined();
        node = tree.nodes.get(branch.next);
      }
      return { text: node.ask ? lead + node.ask : `Final Conclusion: ${node.outcome}`, isFinished: true };
    };
    const patient = rulePatient(clinicalCase, tree, { yesNo: true });
    const dialogue = await holdDialogue({ clinicalCase, doctor, patient, maxTurns: 30, yesNo: true });
    expect(dialogue.questions).toEqual(clinicalCase.questions.map((question) => lead + question));
    expect(dialogue.conclusion).toBe(clinicalCase.outcome);
    expect(dialogue.turns.flatMap(({ broken }) => broken)).toEqual([]);
  }
});

const WORDINGS = [
  ["Is your clinic systolic above N mmHg?", "收缩压是否高于N mmHg？", (value, n) => value > n],
  ["Is your SBP N or more?", "高压达到N了吗？", (value, n) => value >= n],
  ["Is systolic pressure <N?", "收缩压不到N吗？", (value, n) => value < n],
  ["Is the top number no higher than N?", "收缩压是否不超过N毫米汞柱？", (value, n) => value <= n],
  ["Is your systolic between 138 and N?", "收缩压在138到N之间吗？", (value, n) => value >= 138 && value <= n],
];

test("the doctor's own threshold is applied to the value, in both languages", async () => {
  const pressure = fc.integer({ min: 139, max: 143 });
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...WORDINGS),
      pressure,
      pressure,
      async ([english, chinese, holds], sbp, n) => {
        const facts = { sbp };
        const replies = [
          await ask(english.replace("N", n), { facts, yesNo: true }),
          await ask(chinese.replace("N", n), { tree: PNEUMONIA, facts, yesNo: true }),
        ];
        expect(replies).toEqual(holds(sbp, n) ? ["Yes", "是"] : ["No", "否"]);
      },
    ),
    { seed: 1 },
  );
});

test("any jumble of a tree's words gets an answer, and never its outcome", async () => {
  const texts = [PRESSURE, PNEUMONIA].flatMap(({ nodes }) =>
    [...nodes.values()].map((node) => node.ask ?? node.outcome ?? ""),
  );
  const word = fc.constantFrom(
    ...texts.join(" ").split(/[ ，、]/),
    ..."( ) , : not what 140/90 — 至少两项".split(" "),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(word, { maxLength: 12 }), async (words) => {
      expect(await ask(`${words.join(" ")}?`)).toMatch(
        /^(?:(?:Yes|No|Unknown|[a-z -]+: [\w ]+)(?:, that is (?:not )?so)?(?:; |$))+$/,
      );
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  [
    "What is your blood pressure?",
    "clinic systolic pressure: 172 mmHg; clinic diastolic pressure: 96 mmHg",
    "Unknown",
  ],
  ["Is your diastolic high?", "clinic diastolic pressure: 96 mmHg", "Unknown"],
  ["Has your systolic hit 160?", "clinic systolic pressure: 172 mmHg", "Unknown"],
  ["Has your systolic dropped by more than 20?", "Unknown", "Unknown"],
  ["Do you not smoke?", "Yes, that is so", "Yes"],
  ["Do you smoke? Do you have diabetes?", "No; Yes", "Unknown"],
  ["Are at least two of these true?\n- smoking\n- diabetes\n- age over 55", "Yes", "Yes"],
  ["I see.", "Unknown", "Unknown"],
  [`${"Do you smoke or ".repeat(20_000)}drink?`, "Unknown", "Unknown"],
])("question %# gets a free reply, and one word under yesNo", async (question, free, closed) => {
  expect([await ask(question), await ask(question, { yesNo: true })]).toEqual([free, closed]);
});

test("'it' is the measurement last asked about", async () => {
  const home = "Is your home systolic average 135 or more?";
  expect(await ask("Is it 150 or more?", { earlier: [home] })).toBe("No");
  expect(await ask("Is it 150 or more?", { earlier: [home, "Is your SBP above 140?"] })).toBe("Yes");
  expect(await ask("Is it 150 or more?", { earlier: [home, "Is your pulse above 90?"] })).toBe("Unknown");
});

test("on the number itself, 以上 means what the tree's threshold does, and is otherwise unknown", async () => {
  const answer = (question, facts) => ask(question, { tree: PNEUMONIA, facts, yesNo: true });
  expect(await answer("您65岁以上吗？", { age: 65 })).toBe("是");
  expect(await answer("血尿素在7以上吗？", { urea: 7 })).toBe("否");
  expect(await answer("您70岁以上吗？", { age: 70 })).toBe("不清楚");
});
