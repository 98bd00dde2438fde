import { expect, test } from "vitest";
import { project } from "../support/project.ts";
import { line, pdf, raised, scanOf } from "./support/pdf.ts";
import { read } from "./support/read.ts";

const size = [300, 120];
const ADVICE = "Give 25 mg twice a day.";

test("a scanned flowchart between two pages of text is read, marked and named, with no Python", async () => {
  const chart = `20 70 130 24 re S ${line(30, 78, "Is the child feverish?")} 80 70 m 80 50 l S 20 26 130 24 re S ${line(30, 34, "Refer within 2 hours")}`;
  const pages = [line(30, 60, "First page."), await scanOf(chart, size), line(30, 60, "Last page.")];
  const { run } = project({ "a.pdf": pdf(pages, { size }) });
  const { status, stdout, stderr } = await run("read a.pdf", {
    env: { PATH: "", GUIDEPATH_PYTHON: "absent" },
  });
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /First page\.\s+<!-- page 2, OCR -->\s+Is the child feverish\?\s+Refer within 2 hours\s+<!-- page 3 -->/,
  );
  expect(stderr).toContain("a.pdf: OCR read the text of page 2.");
});

test.each([
  ["drawn with no ink", { over: line(30, 60, { text: "Glve 75 rng twlce a dav.", mode: 3 }) }],
  ["covered by the picture", { under: line(30, 60, "Glve 75 rng twlce a dav.") }],
])("a scanner's own text, %s, is not trusted", async (_, layer) => {
  const page = await scanOf(line(30, 60, ADVICE), size, layer);
  expect(await read("a.pdf", pdf([page], { size }))).toMatchObject({
    markdown: `<!-- page 1, OCR -->\n\n${ADVICE}`,
    ocrPages: [1],
  });
});

test("text over a background picture is trusted", async () => {
  const page = await scanOf("0.9 g 0 0 300 120 re f", size, { over: line(30, 60, ADVICE) });
  expect((await read("a.pdf", pdf([page], { size }))).markdown).toBe(`<!-- page 1 -->\n\n${ADVICE}`);
});

test("raised digits survive a scan", async () => {
  const page = await scanOf(line(30, 60, "Screen all those over 65", raised("12"), " each year."), size);
  expect((await read("a.pdf", pdf([page], { size }))).markdown).toMatch(/over 65¹² ?each/);
});

test("a page that was scanned upside down is read", async () => {
  const page = await scanOf(`-1 0 0 -1 300 120 cm ${line(30, 60, ADVICE)}`, size);
  expect((await read("a.pdf", pdf([page], { size }))).markdown).toContain(ADVICE);
});

test("a scanned picture with no words is named", async () => {
  const pages = [line(30, 60, ADVICE), await scanOf("40 20 200 80 re S", size)];
  expect(await read("a.pdf", pdf(pages, { size }))).toMatchObject({ emptyPages: [2], ocrPages: [] });
});
