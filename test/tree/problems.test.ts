import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { project } from "../support/project.ts";
import { edited, GUIDELINE, problemsOf, question, SAMPLE, TREE, treeOf } from "./sample.ts";

const TEST = '{variable: sbp, op: ">=", value: 160}';
const LAST = "  recheck: {outcome: Measure again in four weeks}\n";
const CITE = "[Never give ramipril in pregnancy.]";
const BLOCK_TEST = (op, value) => `\n      variable: sbp\n      op: ${op}\n      value: ${value}`;

/** Each fault gives exactly one problem: [changes to the sample, its line, what the message says]. */
const FAULTS = {
  "a tab": [{ "    unit": "\tunit" }, 7, /indented with a tab.*spaces/],
  "a bare operator": [{ [TEST]: BLOCK_TEST(">=", 160) }, 22, /op: ">="/],
  "a bare != operator": [{ [TEST]: BLOCK_TEST("!=", 160) }, 22, /operator in quotes/],
  "a colon in a text": [{ "ask: Is the": "ask: Next: is the" }, 25, /holds a colon in quotes/],
  "braces in a bare phrase": [
    { '"The cuff reads {value} mmHg"': "The cuff reads {value} mmHg" },
    10,
    /braces/,
  ],
  "a full-width space": [{ "format: 1": "format:\u30001" }, 1, /full-width space/],
  "a full-width colon": [{ "format: 1": "format：1" }, 1, /full-width colon/],
  "bad indentation": [{ "    step: 1": "   step: 1" }, 9, /Check the indentation/],
  "a second document": [{ [LAST]: `${LAST}---\ntitle: More\n` }, 35, /second document/],
  "a repeated key": [{ [LAST]: `${LAST}  recheck: {outcome: Wait}\n` }, 35, /"recheck" is given twice/],
  "a comma in a phrase": [
    { "a baby]": "a baby, due in May]" },
    14,
    /splits "Is expecting a baby, due in May"/,
  ],
  "commas in a quote": [
    { [CITE]: "[In pregnancy, ACE inhibitors do harm.]" },
    32,
    /splits "In pregnancy, ACE/,
  ],
  "a comma in a forbidden outcome": [{ "[Start ramipril]": "[Give 1,000 mg]" }, 31, /splits "Give 1,000 mg"/],
  "commas in a step": [
    { "is pregnant, next": "is, by test, pregnant, next" },
    27,
    /splits "The patient is, by test, pregnant"/,
  ],
  "a # in a text": [{ "Start labetalol": "Start regimen #2" }, 30, /starts a comment/],
  "a comma that could be either mark": [{ "value: 160": "value: 1,600" }, 20, /"1,600".*38\.5 for a decimal/],
  "such a comma in a step size": [{ "step: 1": "step: 1,000" }, 9, /38\.5 for a decimal/],
  "decimal commas in a range": [{ "[80, 240]": "[80,5, 240,5]" }, 8, /not two numbers.*point/],
  "a newer format": [{ "format: 1": "format: 2" }, 1, /Upgrade/],
  "no title": [{ "title: Raised blood pressure\n": "" }, 1, /`title` is missing/],
  "a misspelt field": [{ "forbidden:": "forbiden:" }, 31, /Did you mean "forbidden"/],
  "an unknown field": [{ "unit:": "colour:" }, 7, /not a known field.*label, unit, range/],
  "an empty outcome": [{ "Start labetalol": "" }, 30, /outcome` is empty/],
  "a missing branch": [
    { "    ifNo: {step: Systolic pressure is below 160 mmHg, next: recheck}\n": "", [LAST]: "" },
    18,
    /ifNo` is missing/,
  ],
  "a range that runs backwards": [{ "[80, 240]": "[240, 80]" }, 8, /runs backwards/],
  "a range with values": [{ "step: 1": "values: [a, b]" }, 5, /both `range` and `values`/],
  "a step with no range": [{ "    range: [80, 240]\n": "" }, 5, /no `range`/],
  "a huge step": [{ "step: 1": "step: 100" }, 9, /too coarse/],
  "a tiny step": [{ "step: 1": "step: 0.000000000001" }, 9, /more than 6 decimals/],
  "a step of zero": [{ "step: 1": "step: 0" }, 9, /more than 0/],
  "a value listed twice": [{ "variables:": "variables:\n  side: {values: [left, left]}" }, 5, /value twice/],
  "a variable that depends on itself": [
    { "label: pregnancy": "when: {variable: pregnant}" },
    12,
    /depends on "pregnant" itself/,
  ],
  "a misspelt variable": [{ "{variable: pregnant}": "{variable: pregnat}" }, 26, /Did you mean "pregnant"/],
  "a number tested as true": [{ [TEST]: "{variable: sbp}" }, 20, /needs both `op` and `value`/],
  "an unknown operator": [{ '">="': '"=>"' }, 20, /cannot be "=>".*">="/],
  "a value with a unit": [{ "value: 160": "value: 160 mmHg" }, 20, /bare number/],
  "a list without `in`": [{ "value: 160": "value: [160, 170]" }, 20, /list of values goes with `in`/],
  "a value that the variable lacks": [
    { "{variable: pregnant}": '{variable: pregnant, op: "==", value: maybe}' },
    26,
    /true or false/,
  ],
  "more tests needed than given": [
    { "{variable: pregnant}": "{atLeast: 2, of: [{variable: pregnant}]}" },
    26,
    /meet 2 of 1/,
  ],
  "phrases for no value": [{ "no: [Urine": "maybe: [Urine" }, 15, /phrases for "maybe"/],
  "a misspelt placeholder": [{ "{value} mmHg": "{valeu} mmHg" }, 10, /Did you mean "value"/],
  "a phrase without its value": [{ "{value} mmHg": "high" }, 10, /does not state the value/],
  "a value in a phrase for unknown": [
    { "no: [Urine hCG is negative]": 'unknown: ["hCG is {value}"]' },
    15,
    /value that is unknown/,
  ],
  "one phrase for yes and no": [
    { "Urine hCG is negative": "is expecting a baby." },
    15,
    /both true and false/,
  ],
  "a step in a phrase": [
    { "Is expecting a baby": "It seems the patient is pregnant" },
    14,
    /holds.*"The patient is pregnant"/,
  ],
  "an outcome in a phrase": [
    { "Urine hCG is negative": "Wants to start ramipril" },
    15,
    /holds.*"Start ramipril"/,
  ],
  "one step for two branches": [
    { "patient is not pregnant": "patient is Pregnant" },
    28,
    /step of `ifYes` too/,
  ],
  "outcomes that differ in case": [
    { "Measure again in four weeks": "start Labetalol" },
    34,
    /another spelling of "Start labetalol"/,
  ],
  "a forbidden outcome in another case": [{ "[Start ramipril]": "[start ramipril]" }, 31, /another spelling/],
  "a right outcome that is forbidden": [{ "[Start ramipril]": "[Start labetalol]" }, 31, /also right/],
  "an unknown root": [{ "root: severe": "root: start" }, 16, /no node "start"/],
  "a misspelt link": [
    { "next: pregnancy": "next: pregnacy" },
    22,
    /no node "pregnacy". Did you mean "pregnancy"/,
  ],
  "an unreachable node": [
    { [LAST]: `${LAST}  spare: {outcome: Wait}\n` },
    35,
    /"spare" is unreachable from the root\./,
  ],
  "an unreachable part": [
    { "next: pregnancy": "next: recheck" },
    24,
    /"pregnancy" is unreachable.*"labetalol", "ramipril"/,
  ],
  "a cycle": [
    { "next: ramipril": "next: severe", "  ramipril: {outcome: Start ramipril}\n": "" },
    28,
    /severe → pregnancy → severe/,
  ],
  "a threshold outside the range": [
    { "[80, 240]": "[80, 150]" },
    22,
    /No patient can take the step "Systolic pressure is 160/,
  ],
  "steps that exclude each other": [
    { "{variable: pregnant}": '{variable: sbp, op: "<", value: 140}' },
    27,
    /No patient.*after "Systolic pressure is 160 mmHg or higher"/,
  ],
  "a missing guideline": [{ "bp.md": "lost.md" }, 3, /lost\.md cannot be used.*no such file/],
  "a quote that is not there": [{ "Never give ramipril": "Never give losartan" }, 32, /is not in bp\.md/],
  "a quote without its negation": [
    { [CITE]: "[{quote: give ramipril in pregnancy, page: 1}]" },
    32,
    /leaves out the negation/,
  ],
  "a question with another number": [
    { "pressure 160 mmHg or higher?": "pressure 150 mmHg or higher?" },
    19,
    /sbp >= 160, but the question draws the line at 150/,
  ],
  "a step with another number": [
    { "below 160": "below 140" },
    23,
    /sbp >= 160, but the step draws the line at 140/,
  ],
  "a quote with another number": [
    { "Treat at once when systolic pressure is 160": "Review everyone whose systolic pressure is 140" },
    21,
    /quote draws the line at 140/,
  ],
};

describe("each fault is reported once, at its line", () => {
  test.each(Object.entries(FAULTS))("%s", async (_, [changes, line, message]) => {
    const problems = await problemsOf(edited(changes));
    expect(problems.map((one) => [one.line, `${one.problem} ${one.fix}`])).toEqual([
      [line, expect.stringMatching(message)],
    ]);
  });

  test("by `check` with status 1, and by `cases` with status 2 and nothing written", async () => {
    const faults = Object.values(FAULTS).map(([changes, line], index) => ({
      changes,
      line,
      name: `${100 + index}.yaml`,
    }));
    const trees = Object.fromEntries(faults.map(({ name, changes }) => [name, edited(changes)]));
    const { run, path } = project({ ...SAMPLE, ...trees });
    const [checked, made] = await Promise.all([run("check . --json"), run("cases . --out out --json")]);
    expect([checked.status, made.status]).toEqual([1, 2]);
    for (const { stdout } of [checked, made]) {
      expect(JSON.parse(stdout).problems.map(({ file, line }) => [file, line])).toEqual(
        faults.map(({ name, line }) => [name, line]),
      );
    }
    expect(existsSync(path("out"))).toBe(false);
  });
});

test("a sound tree passes, with Windows line ends and a byte-order mark too", async () => {
  const { run } = project({ ...SAMPLE, "windows.yaml": `\uFEFF${TREE.replaceAll("\n", "\r\n")}` });
  expect(await run("check .")).toMatchObject({ status: 0, stdout: "No problems in 2 trees, 6 pathways.\n" });
});

test("one fault hides no other, and they are printed in the order of their lines", async () => {
  const tree = edited({
    "next: recheck": "next: elsewhere",
    "a baby]": "a baby, due in May]",
    "ask: Is the patient pregnant?": "ask:",
    "Never give": "Always give",
  });
  const { status, stdout } = await project({ ...SAMPLE, "bp.yaml": tree }).run("check bp.yaml");
  expect(status).toBe(1);
  expect(stdout.match(/^bp\.yaml:\d+|^\d+ problems/gm)).toEqual([
    ...[14, 23, 25, 32, 34].map((line) => `bp.yaml:${line}`),
    "5 problems",
  ]);
});

test.each([
  "[Is expecting a baby, Has a positive test]",
  "[is expecting a baby, has a positive test]",
  '["Is expecting a baby", "has a positive test, at last"]',
  "[Is expecting a baby, hCG is positive]",
  "[Is expecting a baby., Has a positive test.] # 2 phrases",
])("the list %s is taken as it stands", async (phrases) => {
  expect(await problemsOf(edited({ "[Is expecting a baby]": phrases }))).toEqual([]);
});

test("a phrase is faulted if one of its values would spell a step", async () => {
  const variables = { swab: { values: ["holds", "weak"], say: "The culture {value}" } };
  const tree = treeOf(variables, {
    first: question("culture", { variable: "swab", op: "==", value: "weak" }, "a", "b"),
  });
  expect(await problemsOf(tree)).toMatchObject([{ problem: expect.stringContaining('"culture holds"') }]);
});

test("a quote's page is checked where the guideline marks its pages", async () => {
  const cite = [
    { quote: "Examine first.", page: 1 },
    { quote: "Treat if needed.", page: 1 },
    { quote: "Review later.", page: 1 },
  ];
  const tree = treeOf({}, { first: question("it", undefined, "a", "b", { cite }) }, { guideline: "g.md" });
  const guideline = "<!-- page 1 -->\n\nExamine first. Treat if\n\n<!-- page 2 -->\n\nneeded. Review later.";
  const { stdout } = await project({ "t.json": JSON.stringify(tree), "g.md": guideline }).run("check t.json");
  expect(stdout).toMatch(
    /^t\.json:1: The quote "Review later\." is on page 2, not page 1\..*\n1 problem\.\n$/,
  );
});

test("a JSON tree, even one indented with tabs, has lines too", async () => {
  const tree = treeOf({ cough: {} }, { first: question("cough", { variable: "coughs" }, "a", "b") });
  const source = JSON.stringify(tree, null, "\t");
  const { status, stdout } = await project({ "tree.json": source }).run("check tree.json");
  const line = source.split("\n").findIndex((text) => text.includes("coughs")) + 1;
  expect([status, stdout]).toEqual([1, expect.stringContaining(`tree.json:${line}: The test uses "coughs"`)]);
});

test.each([
  ["check bp.md", /bp\.md: This is not a tree file.*If this is a guideline/],
  ["cases bp.md --out out", /bp\.md: This is not a tree file/],
  ["check lost.yaml", /lost\.yaml: There is no such file/],
  ["check .", /no tree files/],
])("`%s` is bad usage", async (command, message) => {
  const { status, stderr } = await project({ "bp.md": GUIDELINE }).call(command);
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});

test.each(["", "just words", "- a list", "title: *lost"])(
  "the file %j gets problems, not a crash",
  async (source) => {
    expect(await problemsOf(source)).not.toEqual([]);
  },
);

test.each([
  ["pathways", 40, (next) => next],
  ["steps", 201, () => "end"],
])("a tree with too many %s is refused before they are listed", async (_, length, noBranch) => {
  const nodes = Array.from({ length }, (_, index) => [
    `n${index}`,
    question(`n${index}`, undefined, `n${index + 1}`, noBranch(`n${index + 1}`)),
  ]);
  expect(await problemsOf(treeOf({}, Object.fromEntries(nodes)))).toMatchObject([
    { problem: expect.stringMatching(/the limit is (10000|200)\./) },
  ]);
});
