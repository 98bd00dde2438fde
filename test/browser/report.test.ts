import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { evaluate, report } from "../../src/index.ts";
import { benchmarkOf, evaluated, HOSTILE } from "../report/support.ts";
import { project } from "../support/project.ts";
import { sharedBrowser, textOf } from "./support.ts";

const open = await sharedBrowser();
const urlOf = (work) => pathToFileURL(report({ runs: [work.path("run")] }).file).href;

async function reportOn(...trees) {
  const work = benchmarkOf(...trees);
  work.write(
    "bench/cases.jsonl",
    work.cases().map((one) => ({ ...one, vignette: `${one.vignette} ${HOSTILE}` })),
  );
  await evaluated(work);
  return urlOf(work);
}

test("with no network, the first screen has the scores, and filters are kept in the link", async () => {
  const page = await open(await reportOn("sore-throat"));
  await textOf(page.getByRole("row", { name: /^Faithful/ })).toMatch(
    /every one of.*1\.00.*0\.375 0\.\d\d to 0\.\d\d/s,
  );
  await textOf(page.getByRole("row", { name: /less .*careful/ })).toMatch(/−0\.625.*worse/s);

  await page.getByRole("link", { name: "Cases" }).click();
  await textOf(page.getByRole("status")).toBe("32 results");
  await page.getByLabel("Result").selectOption("wrongPath");
  await textOf(page.getByRole("status")).toBe("8 results");
  await page.getByLabel("Deviation").selectOption("skipping");
  await page.getByLabel("Search").fill("azithromycin");
  await textOf(page.getByRole("status")).toBe("2 results");
  await textOf((await open(page.url())).getByRole("status")).toBe("2 results");
});

test("by keyboard, a node shows its quote and leads to a case, whose markup is only text", async () => {
  const page = await open(`${await reportOn("sore-throat")}#view=trees&model=1`);
  const node = page.getByRole("link", { name: /temperature 38/ });
  await textOf(node).toContain("10 of 10 wrong");
  for (
    let presses = 0;
    presses < 20 && !(await node.evaluate((link) => link === document.activeElement));
    presses++
  )
    await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await textOf(page.locator("aside blockquote")).toContain("below 38 °C");

  await page.locator("aside p a").first().press("Enter");
  await textOf(page.locator(".departure")).toMatch(/Fever is present.*skipped step/s);
  await textOf(page.locator(".card .prose")).toContain(HOSTILE);
  await textOf(page.locator("pre")).toContain(HOSTILE);
  expect(await page.locator(".matrix .match").count()).toBe(await page.locator(".matches path").count());
  expect(await page.evaluate(() => [window.hacked, document.images.length])).toEqual([undefined, 0]);
});

test("in Chinese, on a phone, no view is wider than the screen", async () => {
  const url = await reportOn("sore-throat", "pneumonia-zh");
  const page = await open(url, {
    locale: "zh-CN",
    colorScheme: "dark",
    viewport: { width: 360, height: 700 },
  });
  for (const [place, text] of [
    ["view=overview", "结论正确"],
    ["view=trees&tree=1", "在此出错"],
    ["view=cases&language=zh", "条结果"],
    ["view=cases&case=20", "评判器的评分"],
  ]) {
    await page.goto(`${url}#${place}`);
    await textOf(page.locator("main")).toContain(text);
    expect([place, await page.evaluate(() => document.documentElement.scrollWidth)]).toEqual([place, 360]);
  }
});

test("a dialogue is shown turn by turn, and a failed call as an error", async () => {
  const work = benchmarkOf("sore-throat");
  let dialogues = 0;
  function doctor({ messages }) {
    if (messages.length === 1 && dialogues++ === 1) throw new Error("The ward is closed");
    return messages.length === 1 ? "Is there stridor?" : "Final Conclusion: Emergency department";
  }
  await evaluate({
    benchmark: work.path("bench"),
    models: [doctor],
    setting: "multi",
    judge: "lexical",
    out: work.path("run"),
  });
  const page = await open(urlOf(work));
  await textOf(page.locator("main")).toMatch(/Incomplete.*15 of 16 cases scored.*1 failed/s);
  await page.goto(`${urlOf(work)}#view=cases&case=1`);
  await textOf(page.locator(".dialogue")).toMatch(/Is there stridor\?.*Patient\s+Yes/s);
  await page.getByRole("link", { name: "Next" }).click();
  await textOf(page.locator("pre")).toContain("The ward is closed");
});

test("a training run has its curves, its rollouts, and validation before and after", async () => {
  const rollouts = [
    { text: "Answer: Wait", reward: 0 },
    { text: HOSTILE, reward: 1.25 },
  ];
  const work = project({
    "run/run.json": JSON.stringify({
      format: 1,
      command: "train",
      isFinished: true,
      settings: { model: "tiny" },
    }),
    "run/steps.jsonl": [
      ...Array.from({ length: 50 }, (_, step) => ({ stage: "sft", step: step + 1, loss: 1 / (step + 1) })),
      { stage: "guider", step: 1, reward: 0.6, kl: 0, sample: { id: "c1", rollouts } },
    ],
    "run/validation.jsonl": [
      { stage: "sft", step: 0, cases: 20, accuracy: 0.25 },
      { stage: "guider", step: 1, cases: 20, accuracy: 0.75 },
    ],
  });
  const page = await open(urlOf(work));
  await textOf(page.getByRole("row", { name: /^Right outcome/ })).toMatch(/0\.25\s+0\.75/);
  expect(await page.locator("figure svg").count()).toBe(5);
  expect(await page.locator("pre").allInnerTexts()).toEqual([HOSTILE, "Answer: Wait"]);
});
