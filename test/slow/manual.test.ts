import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { beforeAll, expect, test } from "vitest";
import { ADMISSION, ASPIRIN, CHEST, scripted, stageOf } from "../build/support.ts";
import { TINY_PUPIL } from "../engine/support/models.ts";
import setUpEngine from "../engine/support/set-up.ts";
import { textsIn, verdictOn } from "../judge/support/scripted.ts";
import { PAGES } from "../manual/pages.ts";
import { lines, pdf } from "../read/support/pdf.ts";
import { project, ROOT } from "../support/project.ts";
import { PROVIDERS, providerServer } from "../support/providers.ts";
import { completion } from "../support/server.ts";

/** These are only parsed, by the quick tests of the manual. */
const CANNOT_RUN = [
  /^(?!guidepath |cp )/, // Other programs
  /medguide|cancerguide|mega_cdp/, // Other people's data
  /--processes|--listen/, // Several GPUs
  /^guidepath (demo|experiment(?!.*--dry-run))/, // Many minutes
];

const DIFFERS_BY_MACHINE = ["doctor", "review"];

const SENTENCES = CHEST.replace(/#.*/g, "")
  .trim()
  .split(/(?<=\.)\s+/);
const LABEL = { reference: "No fever", predicted: "The patient is afebrile", isMatch: true };
const LABELS = [LABEL, { ...LABEL, predicted: "Fever", isMatch: false }];
const FILES = { "guideline.pdf": pdf([lines(40, 700, SENTENCES, 40)]), "labels.jsonl": LABELS };

/** What a reader would have by the time that they type a word, and the command that makes it. */
const MADE_BY = {
  bench: "cases examples/sore-throat.yaml --per-path 1 --test-share 0.5 --out bench",
  "plan.json": "convert examples/sore-throat.yaml --to fhir --out plan.json",
  "runs/base": "eval bench --model openai:NAME --out runs/base",
  "runs/first": "eval bench --model openai:NAME --out runs/first",
  "runs/trained": "eval bench --model ollama:NAME --out runs/trained",
  "runs/training": "train bench --model hf:ORG/NAME --out runs/training",
  "runs/by-local": "eval bench --model openai:NAME --out runs/by-local",
  "runs/by-model": "eval bench --model openai:NAME --judge openai:NAME --out runs/by-model",
};

let python: string;
beforeAll(() => setUpEngine({ provide: (_, { warm }) => (python = warm) }));

/** Plays every part: the author of trees and cases, the judge, the patient and the model under test. */
function actor() {
  const author = scripted([ADMISSION, ASPIRIN]);
  return (prompt) => {
    if (stageOf(prompt)) return author.answer(prompt);
    if (textsIn(prompt, "R").length > 0) return verdictOn(prompt, () => 4);
    return prompt.includes("Final Conclusion")
      ? "Final Conclusion: Self-care"
      : "Decision flow:\n1. Fever\nAnswer: A";
  };
}

/** A reader of the manual. Every model that they name is a loopback server or a tiny random one. */
async function reader() {
  const user = project(FILES);
  for (const name of ["examples", "experiments"])
    cpSync(join(ROOT, name), user.path(name), { recursive: true });
  const servers = await Promise.all(PROVIDERS.map((provider) => providerServer(provider, actor())));
  const { origin } = servers[PROVIDERS.indexOf("url")];
  const env = Object.assign(
    { HF_ENDPOINT: origin, HF_HUB_OFFLINE: "1", GUIDEPATH_PYTHON: python, TRIAGE_KEY: "invented" },
    ...servers.map((server) => server.env),
  );
  const localised = (text) =>
    text.replace(/https?:\/\/[^#\s]+/g, `${origin}/v1`).replace(/hf:[\w./-]+/g, TINY_PUPIL);

  async function prepare(word) {
    if (existsSync(user.path(word))) return;
    if (word === "bench/labels.jsonl") user.write(word, LABELS);
    if (Object.hasOwn(MADE_BY, word)) await type(MADE_BY[word].split(" "));
  }

  async function type(words) {
    for (const [index, word] of words.entries()) if (words[index - 1] !== "--out") await prepare(word);
    const [name, ...rest] = words.map((word) => (word === "local" ? "lexical" : localised(word)));
    const { child, ended } = user.start(name, { env, more: [...rest, ...shortcutsFor(words)] });
    if (name === "review") child.stdout.once("data", () => child.kill("SIGINT"));
    return ended;
  }

  return { ...user, env, localised, prepare, type };
}

/** Keeps a command to seconds, and to no download. */
function shortcutsFor([name, ...rest]) {
  const isFresh = !rest.includes("--from");
  if (name === "train")
    return ["--steps", "1", "--max-reply-tokens", "4", ...(isFresh ? ["--lora-rank", "2"] : [])];
  if (name !== "eval") return [];
  return ["--limit", "2", "--max-tokens", "8", ...(rest.includes("--judge") ? [] : ["--judge", "lexical"])];
}

const runnable = ({ commands }) =>
  commands.filter(({ words }) => !CANNOT_RUN.some((rule) => rule.test(words.join(" "))));

test.for(PAGES.filter((page) => runnable(page).length > 0))(
  "the commands of $name run, in order",
  async (page) => {
    const user = await reader();
    for (const { words, output } of runnable(page)) {
      const [program, ...rest] = words;
      if (program === "cp") {
        cpSync(...rest.slice(-2).map(user.path), { recursive: true });
        continue;
      }
      const { status, stdout, stderr } = await user.type(rest);
      expect(statusesOf(rest), `${words.join(" ")}\n${stdout}${stderr}`).toContain(status);
      if (output && !DIFFERS_BY_MACHINE.includes(rest[0])) expect(stdout).toBe(output);
      if (rest.includes("--batch-out"))
        user.write("answers.jsonl", user.rows("requests.jsonl").map(answered));
    }
  },
  600_000,
);

function statusesOf(words) {
  if (words[0] === "review") return [130];
  if (words.includes("--batch-out")) return [3];
  return words.includes("--require") ? [0, 1] : [0];
}

const answered = ({ custom_id }) => ({ custom_id, response: completion("Answer: A") });

test("the TypeScript of every page type-checks and runs", async () => {
  const user = await reader();
  const names = PAGES.flatMap(({ blocks }) => blocks)
    .filter(({ language }) => language === "ts")
    .map(({ code }, index) => user.write(`block-${index}.mts`, user.localised(code)));
  expect(names.length).toBeGreaterThan(0);
  mkdirSync(user.path("node_modules"));
  symlinkSync(ROOT, user.path("node_modules/guidepath"), "junction");
  await user.prepare("bench");

  const env = { ...process.env, GUIDEPATH_CACHE: user.path("cache"), ...user.env };
  const node = (...words) =>
    promisify(execFile)(process.execPath, words, { cwd: user.folder, env }).catch((error) =>
      expect.fail(error.message + error.stdout),
    );
  await node(join(ROOT, "node_modules/typescript/bin/tsc"), "--strict", "--module", "nodenext", ...names);
  for (const name of names) await node(name.replace(/mts$/, "mjs"));
}, 600_000);
