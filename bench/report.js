// How large a report of MEGA-CDP's size is, and how soon it opens and filters. Run `npm run build` first.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { writeReply } from "../dist/flow/prompt.js";
import { evaluate, report } from "../dist/index.js";
import { jsonLines } from "../dist/support/files.js";
import { Random } from "../dist/support/random.js";

const [CASES, GUIDELINES, MODELS] = [7458, 440, 3];
const random = new Random("report");
// Words drawn at random compress worse than prose does.
const WORDS = Array.from({ length: 3000 }, () =>
  random
    .below(26 ** 5)
    .toString(36)
    .replace(/\d/g, "e"),
);
const phrase = (length) => Array.from({ length }, () => random.pick(WORDS)).join(" ");

const folder = mkdtempSync(join(tmpdir(), "guidepath-"));
mkdirSync(join(folder, "guidelines"));
const trunks = Array.from({ length: GUIDELINES }, (_, index) => {
  writeFileSync(join(folder, `guidelines/${index}.md`), phrase(20));
  return Array.from({ length: 9 }, () => phrase(10));
});
const cases = Array.from({ length: CASES }, (_, index) => ({
  id: `case-${index}`,
  guideline: `guidelines/${index % GUIDELINES}.md`,
  vignette: `Patient ${index}. ${phrase(100)}`,
  pathway: [...trunks[index % GUIDELINES].slice(0, 1 + random.below(9)), phrase(10)],
  outcome: phrase(10),
}));
writeFileSync(join(folder, "cases.jsonl"), jsonLines(cases));

function answer({ messages }) {
  const { pathway, outcome } = cases[/Patient (\d+)/.exec(messages[0].content)[1]];
  const steps = pathway.map((step) => (random.below(4) ? `${step} ${phrase(3)}` : phrase(12)));
  return writeReply("en", { steps, answer: random.below(3) ? outcome : phrase(10) });
}
const models = Array.from({ length: MODELS }, (_, index) =>
  Object.defineProperty((request) => answer(request), "name", { value: `model${index + 1}` }),
);
const judge = async (reference, predicted) =>
  reference.map((one) => predicted.map((other) => 0.6 * other.startsWith(one) + 0.4 * random.fraction()));

async function timed(name, work) {
  const start = performance.now();
  const result = await work();
  console.log(`${name}: ${((performance.now() - start) / 1000).toFixed(2)} s`);
  return result;
}

const out = join(folder, "run");
await timed("evaluating", () =>
  evaluate({ benchmark: folder, models, judge, guideline: "none", cache: false, out }),
);
const { file, bytes } = await timed("writing", () => report({ runs: [out] }));
console.log(`size: ${(bytes / 1e6).toFixed(1)} MB`);

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
const page = await browser.newPage({ offline: true });
const shows = (selector, text = "") =>
  page.waitForFunction(
    ([one, part]) => document.querySelector(one)?.textContent.includes(part),
    [selector, text],
  );
async function filter(change) {
  const before = await page.textContent("[role=status]");
  await change();
  await page.waitForFunction((text) => document.querySelector("[role=status]").textContent !== text, before);
}
await timed("opening", () => page.goto(pathToFileURL(file).href).then(() => shows(".scores")));
await timed("a tree", () => page.click("nav >> text=Trees").then(() => shows(".node")));
await timed("the cases", () => page.click("nav >> text=Cases").then(() => shows("[role=status]", "22,374")));
await timed("a search", () => filter(() => page.getByLabel("Search").fill(WORDS[0])));
await timed("a filter", () => filter(() => page.getByLabel("Deviation").selectOption("skipping")));
await browser.close();
rmSync(folder, { recursive: true });
