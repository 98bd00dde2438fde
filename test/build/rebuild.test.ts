import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { check } from "../../src/index.ts";
import { ROOT } from "../support/project.ts";
import { ADMISSION, ASPIRIN, CHEST, changed, labelled, problemsOf, scripted, workshop } from "./support.ts";

const TREE = "bench/trees/chest-admission.yaml";
const CASES = "bench/cases.jsonl";
const LONGER = changed(ADMISSION, "6 hours", "8 hours");

async function built(files) {
  const shop = workshop(files);
  await shop.build(scripted([ADMISSION, ASPIRIN]));
  const again = async (trees = [ADMISSION, ASPIRIN], hooks = {}, options = {}) => {
    const author = scripted(trees, hooks);
    return { ...(await shop.build(author, options)), calls: author.calls(), author };
  };
  return { ...shop, again, before: shop.cases() };
}

const storiesOf = (cases) => cases.map(({ id, vignette, split }) => [id, vignette, split]);

test("a reworded outcome reaches its cases with no new vignette, and the edit stays", async () => {
  const { edit, again, cases, before, read, path } = await built();
  edit(TREE, "outcome: Send home", "outcome: Discharge # as we say here");
  const edited = read(TREE);
  expect((await again()).calls).toEqual({ inspect: 1 });
  expect(storiesOf(cases())).toEqual(storiesOf(before));
  expect(cases().map(({ outcome }) => outcome)).toContain("Discharge");
  expect(read(TREE)).toBe(edited);
  expect(await check(path("bench"))).toMatchObject({ ok: true });
});

test("a changed question has only the cases that pass through it written again", async () => {
  const { edit, again, cases, before } = await built();
  edit(TREE, "Is there sweating?", "Is the patient sweating?");
  await again([changed(ADMISSION, "Is there sweating?", "Is the patient sweating?"), ASPIRIN]);
  const kept = cases().filter(({ id }) => before.some((one) => one.id === id));
  expect(storiesOf(kept)).toEqual(storiesOf(before.filter(({ nodes }) => !nodes.includes("sweaty"))));
  expect(new Set(cases().map(({ outcome }) => outcome)).size).toBe(5);
});

test("an inspection's doubt about a person's tree is listed, and holds nothing back", async () => {
  const { edit, again } = await built();
  edit(TREE, "outcome: Send home", "outcome: Call a porter");
  const inspect = ({ verdicts }) => ({ verdicts: verdicts.map((one) => ({ ...one, sound: one.id < 3 })) });
  expect(await again(undefined, { inspect })).toMatchObject({ cases: 6, review: [{ kind: "doubt" }] });
});

test("a slip in a tree takes its cases out, and mending it brings them back, edits and all", async () => {
  const { edit, again, cases, write, before, path } = await built();
  write(
    CASES,
    before.map((one, index) => (index === 0 ? { ...one, review: "accepted" } : one)),
  );
  const reviewed = cases();
  edit(TREE, "root: raised", "root: risen");
  const broken = await again();
  expect([broken.cases, problemsOf(broken, "tree")]).toEqual([2, ['There is no node "risen".']]);
  edit(TREE, "root: risen", "root: raised");
  expect(await again()).toMatchObject({ review: [], made: { cases: 0 } });
  expect(cases()).toEqual(reviewed);
  expect(existsSync(path("bench/review/cases.jsonl"))).toBe(false);
});

test("cases that a person edits, adds, deletes or moves stay so, and so does a deleted tree", async () => {
  const { again, cases, write, before, path } = await built();
  const [edited, , moved] = before;
  const mine = { id: "mine", vignette: "A story of ours", outcome: "Our plan", split: "test", ward: 7 };
  const rows = [
    { ...edited, vignette: "Better words" },
    { ...moved, split: moved.split === "test" ? "train" : "test" },
    before[3],
    mine,
  ];
  write(CASES, [...rows, ...before.slice(4)]);
  rmSync(path("bench/trees/chest-aspirin.yaml"));
  for (const _ of ["first", "again"]) {
    expect((await again()).calls).toEqual({});
    expect(cases()).toEqual(rows);
  }
});

test("an edited case that its tree has left behind is set aside, not scored and not lost", async () => {
  const { edit, again, cases, write, before, rows } = await built();
  const reviewed = before.map((one) => ({ ...one, review: "accepted" }));
  write(CASES, reviewed);
  edit(TREE, "outcome: Admit to the ward", "outcome: Admit to the unit");
  expect(problemsOf(await again(), "case")).toHaveLength(1);
  expect(rows("bench/review/cases.jsonl")).toEqual(
    reviewed.filter(({ outcome }) => outcome.startsWith("Admit")),
  );
  expect(cases().map(({ review }) => review)).toEqual(Array(5).fill("accepted"));
});

test("a new edition keeps the trees that still hold, and the vignettes of the one that changed", async () => {
  const { edit, again, cases, before, path } = await built();
  edit("chest.md", "6 hours", "8 hours");
  const extract = () => ({ keep: ["chest-aspirin"], trees: [{ ...LONGER, name: "chest-admission" }] });
  const { calls, author, made } = await again([LONGER, ASPIRIN], { extract });
  expect(labelled(author.promptsOf("extract")[0], "Earlier tree").map(({ name }) => name)).toEqual([
    "chest-admission",
    "chest-aspirin",
  ]);
  expect([calls, made]).toEqual([
    { extract: 1, inspect: 1 },
    { sections: 1, trees: 1, cases: 0 },
  ]);
  expect(storiesOf(cases())).toEqual(storiesOf(before));
  expect(cases().map(({ outcome }) => outcome)).toContain("Observe for 8 hours");
  expect(await check(path("bench"))).toMatchObject({ ok: true });
});

test("a tree that the model wrongly keeps is repaired, and one whose decision is gone is removed", async () => {
  const { write, again, path } = await built();
  write(
    "chest.md",
    CHEST.replace("6 hours", "8 hours").replace("Give aspirin unless the patient is bleeding.", ""),
  );
  const hooks = { extract: () => ({ keep: ["chest-admission"], trees: [] }), repair: () => LONGER };
  expect(await again([LONGER], hooks)).toMatchObject({ trees: 1, cases: 4, repairs: 1 });
  expect(readdirSync(path("bench/trees"))).toEqual(["chest-admission.yaml"]);
});

test("a new edition never replaces an edited tree: the model's version waits beside it", async () => {
  const { edit, again, read, path } = await built();
  edit(TREE, "outcome: Send home", "outcome: Discharge");
  edit("bench/trees/chest-aspirin.yaml", "Withhold", "Hold");
  const edited = read(TREE);
  edit("chest.md", "6 hours", "8 hours");
  const result = await again([LONGER, ASPIRIN], {
    extract: () => ({ trees: [{ ...LONGER, name: "chest-admission" }] }),
  });
  expect(read(TREE)).toBe(edited);
  expect(read("bench/review/chest-admission.yaml")).toContain("Observe for 8 hours");
  expect(problemsOf(result, "tree").join("\n")).toMatch(/the model's version[\s\S]*6 hours.* is not in/);
  expect(problemsOf(result, "doubt").join()).toContain("does not find this edited tree's decision");

  rmSync(path("bench/review/chest-admission.yaml"));
  edit(TREE, "6 hours", "8 hours");
  edit("bench/trees/chest-aspirin.yaml", "root:", "# It still holds.\nroot:");
  expect(await again([LONGER, ASPIRIN])).toMatchObject({ review: [], cases: 6, made: { cases: 0 } });
});

test("an edition that only moves its pages costs no call, and one over an edited text is refused", async () => {
  const { edit, again, read } = await built({ "chest.md": `<!-- page 1 -->\n\n${CHEST}` });
  edit("chest.md", "## Aspirin", "<!-- page 2 -->\n\n## Aspirin");
  expect(await again()).toMatchObject({ calls: {}, review: [], cases: 6 });
  expect(read("bench/trees/chest-aspirin.yaml")).toContain("page: 2");

  edit("bench/guidelines/chest.md", "# Chest pain", "# Chest pain in adults");
  edit("chest.md", "leaflet", "booklet");
  expect(problemsOf(await again(), "file")).toEqual([expect.stringContaining("holds a person's edits")]);
  expect(read("bench/guidelines/chest.md")).toContain("in adults");
});

test("guidelines that are added later move no case across the split", async () => {
  const variant = (index) => CHEST.replace("leaflet", `leaflet ${index}`);
  const { build, write, cases } = workshop({ "all/0.md": variant(0), "all/1.md": variant(1) });
  const extract = (usual, prompt) => {
    const name = `bleeding${/leaflet (\d)/.exec(prompt)[1]}`;
    return {
      trees: [
        changed(
          changed(usual.trees[0], '"bleeding":', `"${name}":`),
          '"variable":"bleeding"',
          `"variable":"${name}"`,
        ),
      ],
    };
  };
  const options = { files: ["all"], testShare: 0.5 };
  await build(scripted([ASPIRIN], { extract }), options);
  for (const index of [2, 3, 4, 5]) {
    const before = storiesOf(cases());
    write(`all/${index}.md`, variant(index));
    await build(scripted([ASPIRIN], { extract }), options);
    expect(storiesOf(cases())).toEqual(expect.arrayContaining(before));
  }
  expect(cases().filter(({ split }) => split === "test")).toHaveLength(6);
});

test("a file that is edited while the build runs is not overwritten", async () => {
  const { edit, again, read } = await built();
  edit(TREE, "outcome: Send home", "outcome: Discharge");
  const inspect = () => edit(CASES, "The chart", "Our chart");
  await expect(again(undefined, { inspect })).rejects.toThrow(/cases.jsonl was edited during the build/);
  expect(read(CASES)).toContain("Our chart");
});

test("a build that died while it wrote is finished by the next, which takes no file for a person's", async () => {
  const { build, path, cases } = workshop();
  // A file where the folder of trees belongs makes the writing fail half-way.
  const author = scripted([ADMISSION, ASPIRIN], {
    verify: () => void cpSync(path("chest.md"), path("bench/trees")),
  });
  await expect(build(author)).rejects.toThrow();
  rmSync(path("bench/trees"));
  const next = scripted([ADMISSION, ASPIRIN]);
  expect(await build(next)).toMatchObject({ trees: 2, review: [] });
  expect([next.calls(), cases().length]).toEqual([{}, 6]);
});

test("a link in the folder cannot lead a build's files out of it", async () => {
  const { build, path } = workshop();
  for (const name of ["bench", "elsewhere"]) mkdirSync(path(name));
  symlinkSync(path("elsewhere"), path("bench/trees"));
  await expect(build(scripted([ASPIRIN]))).rejects.toThrow(/leads out of .*bench/);
  expect(readdirSync(path("elsewhere"))).toEqual([]);
});

test("a benchmark that was built in format 1 is still known for its own", async () => {
  const { build, path } = workshop();
  cpSync(`${ROOT}/test/stored/built`, path("bench"), { recursive: true });
  const author = scripted([ADMISSION, ASPIRIN]);
  expect(await build(author)).toMatchObject({ trees: 2, cases: 6, review: [] });
  expect(author.calls()).toEqual({});
});
