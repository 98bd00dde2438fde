import { existsSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { describe, expect, test } from "vitest";
import { programFor } from "../../src/cli/program.ts";
import { project, ROOT } from "../support/project.ts";
import { PAGES, wordsOf } from "./pages.ts";

const NAMES = (await programFor([])).commands.map((command) => command.name());
const COMMANDS = await Promise.all(
  NAMES.map(async (name) => (await programFor([name])).commands.find((command) => command.name() === name)),
);
const FLAGS = new Set(["--help", ...COMMANDS.flatMap(({ options }) => options.map(({ long }) => long))]);
/** Other programs have flags too. */
const isOurs = (span) => /^(guidepath |--)/.test(span) || NAMES.includes(span.split(" ")[0]);

/** What the real command line has against these words, short of running them. */
async function complaintAbout([, ...words]) {
  const program = await programFor(words);
  for (const command of program.commands)
    command.action(() => {}).configureOutput({ writeErr() {}, writeOut() {} });
  return program.parseAsync(words, { from: "user" }).then(
    () => undefined,
    ({ exitCode, message }) => (exitCode === 0 ? undefined : `${words.join(" ")}: ${message}`),
  );
}

function anchorsOf(page) {
  return [...page.prose.matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}

const linksOf = ({ prose }) => [...prose.matchAll(/\]\((?!https?:)([^)]+)\)/g)].map(([, link]) => link);

test.each(["", ...NAMES])("`guidepath %s --help` ends with an example that parses", async (name) => {
  const { status, stdout } = await project().call(`${name} --help`.trim());
  const example = wordsOf(/\nExample:\n {2}(.*)\n$/.exec(stdout)?.[1] ?? "");
  expect([status, ...example.slice(0, 2)]).toEqual([0, "guidepath", name || "demo"]);
  expect(await complaintAbout(example)).toBeUndefined();
});

test("the parser does complain of a wrong flag or a missing argument", async () => {
  expect(await complaintAbout(wordsOf("guidepath eval bench --judges local"))).toContain("unknown option");
  expect(await complaintAbout(wordsOf("guidepath read"))).toContain("missing required argument");
});

test("the README links to every page", () => {
  const [readme, ...pages] = PAGES;
  expect(pages.map(({ name }) => name).filter((name) => !linksOf(readme).includes(name))).toEqual([]);
});

describe.each(PAGES)("$name", (page) => {
  const spans = [...page.prose.matchAll(/`([^`]+)`/g)].map(([, span]) => span);

  test("its commands parse", async () => {
    const ours = page.commands.filter(({ words }) => words[0] === "guidepath");
    const complaints = await Promise.all(ours.map(({ words }) => complaintAbout(words)));
    expect(complaints.filter(Boolean)).toEqual([]);
  });

  test("the flags and source files that it names exist", () => {
    const flags = spans.filter(isOurs).flatMap((span) => span.match(/--[a-z][a-z-]*/g) ?? []);
    expect(flags.filter((flag) => !FLAGS.has(flag))).toEqual([]);
    const files = spans.flatMap(
      (span) => span.match(/(?<![\w/])(src|test|bench|engine)\/[\w./-]+\.(ts|js|py)\b/g) ?? [],
    );
    expect(files.filter((file) => !existsSync(join(ROOT, file)))).toEqual([]);
  });

  test("its links lead somewhere", () => {
    const isBroken = (link) => {
      const [path, anchor] = link.split("#");
      const name = path ? posix.join(dirname(page.name), path) : page.name;
      const target = PAGES.find((one) => one.name === name);
      return anchor ? !(target && anchorsOf(target).includes(anchor)) : !existsSync(join(ROOT, name));
    };
    expect(linksOf(page).filter(isBroken)).toEqual([]);
  });
});
