import { describe, expect, test } from "vitest";
import { line, lines, pdf, raised, rows } from "./support/pdf.ts";
import { read, readLines } from "./support/read.ts";

const readPage = async (...commands) => (await readLines("a.pdf", pdf([commands.join("")]))).slice(1);

describe("characters", () => {
  test("Chinese in a font that is not embedded is read through its character map", async () => {
    const page = line(72, 700, { text: "每日一次", font: "Song" }, " 10 mg");
    expect(await read("a.pdf", pdf([page]))).toMatchObject({
      markdown: "<!-- page 1 -->\n\n每日一次 10 mg",
      language: "zh",
      warnings: [],
    });
  });

  test.each([
    ["Count 50 × 10⁹/L.", ["Count 50 × 10", raised("9"), "/L."]],
    ["Screen those over 65¹² yearly.", ["Screen those over 65", raised("12"), " yearly."]],
    ["Screen those over 65¹² yearly.", ["Screen those over 65", { text: "12", rise: 4 }, " yearly."]],
    ["Give 5 mg^a daily.", ["Give 5 mg", raised("a"), " daily."]],
    ["Keep PaO₂ high.", ["Keep PaO", { text: "2", size: 7, rise: -2 }, " high."]],
    ["Walk 1¹⁄₂ miles.", ["Walk 1", raised("1"), { text: "\xa4", font: "Symbol" }, "2 miles."]],
    [
      "Treat at ≥160 or ≤90.",
      ["Treat at ", { text: "\xb3", font: "Symbol" }, "160 or ", { text: "\xa3", font: "Symbol" }, "90."],
    ],
    ["- acute pain", [{ text: "ï", size: 7, rise: 2 }, "  acute pain"]],
  ])("%s", async (expected, runs) => {
    expect(await readPage(line(72, 700, ...runs))).toEqual([expected]);
  });

  test("an underlined > is ≥", async () => {
    expect(await readPage(line(72, 700, ">65 years old."), "72 698.5 6.4 0.5 re f")).toEqual([
      "≥65 years old.",
    ]);
  });

  test("a sign that the file does not name is marked, and its page given", async () => {
    const page = line(72, 700, "Treat when the pressure is ", { text: "$", font: "Signs" }, " 160.");
    const { markdown, warnings } = await read("a.pdf", pdf([page]));
    expect(markdown).toContain("is \ufffd 160.");
    expect(warnings).toEqual([expect.stringContaining("signs on page 1")]);
  });

  test("a watermark and inkless text are left out", async () => {
    const watermark = `q 0.7 0.7 -0.7 0.7 60 640 cm ${line(0, 0, { text: "DRAFT", size: 60 })} Q`;
    const hidden = line(72, 600, { text: "Give 500 mg.", mode: 3 });
    expect(await readPage(line(72, 700, "Give 5 mg."), watermark, hidden)).toEqual(["Give 5 mg."]);
  });

  test("a page's text cannot pass for a page marker", async () => {
    expect(
      (await read("a.pdf", pdf([line(72, 700, "<!-- page 9 -->") + line(72, 600, "Text.")]))).pages,
    ).toBe(1);
  });
});

describe("layout", () => {
  test("one column is finished before the next, though the file draws across them", async () => {
    const page = rows([72, 320], 700, [
      ["If pregnant,", "Otherwise,"],
      ["avoid drug X.", "start drug X."],
    ]);
    expect(await readPage(page)).toEqual(["If pregnant, avoid drug X.", "Otherwise, start drug X."]);
  });

  test("so is a Chinese column", async () => {
    const song = (text) => ({ text, font: "Song" });
    const page = rows([72, 320], 700, [
      ["如果已经怀孕，", "如果没有怀孕，"].map(song),
      ["避免使用甲药。", "开始使用甲药。"].map(song),
    ]);
    expect(await readPage(page)).toEqual(["如果已经怀孕，避免使用甲药。", "如果没有怀孕，开始使用甲药。"]);
  });

  test("a sentence runs on from one column to the next, under a title that spans both", async () => {
    const page = [
      line(72, 740, { text: "Raised pressure in adults and older people", font: "Bold", size: 20 }),
      lines(72, 700, [
        "Offer long-term care to each adult whose pres-",
        "sure stays high. Those who need any long-",
        "term drug should have it reviewed when the",
      ]),
      lines(320, 700, [
        "reading is above 160 mmHg on two days in a",
        "row. The others can wait for their next yearly",
        "visit to the clinic.",
      ]),
    ];
    expect(await readPage(...page)).toEqual([
      "# Raised pressure in adults and older people",
      "Offer long-term care to each adult whose pressure stays high. Those who need any long-term drug should have it reviewed when the reading is above 160 mmHg on two days in a row. The others can wait for their next yearly visit to the clinic.",
    ]);
  });

  test("a page set on its side is read upright", async () => {
    expect(
      await readPage("0 1 -1 0 600 0 cm ", lines(72, 500, ["If the pain lasts,", "refer today."])),
    ).toEqual(["If the pain lasts, refer today."]);
  });

  const doses = [
    ["Weight", "Dose", "Days"],
    ["Under 20 kg", "250 mg", "5"],
    ["20 to 40 kg", "500 mg", "7"],
    ["Over 40 kg", "1 g", "10"],
  ];
  const grid = [
    ...[0, 1, 2, 3, 4].map((row) => `66 ${714 - 20 * row} m 366 ${714 - 20 * row} l S\n`),
    ...[66, 166, 266, 366].map((x) => `${x} 714 m ${x} 634 l S\n`),
  ].join("");

  test.each([
    ["with", grid],
    ["without", ""],
  ])("a table %s rules stays a table", async (_, rules) => {
    expect(await readPage(rules, rows([72, 172, 272], 700, doses, 20))).toEqual([
      "| Weight | Dose | Days |",
      "| --- | --- | --- |",
      "| Under 20 kg | 250 mg | 5 |",
      "| 20 to 40 kg | 500 mg | 7 |",
      "| Over 40 kg | 1 g | 10 |",
    ]);
  });

  test("a flowchart's boxes are read, and both the user and the model are told that its arrows are not", async () => {
    const steps = [
      [72, 700, "Fever?"],
      [400, 640, "Test"],
      [72, 560, "Wait"],
      [400, 480, "Treat"],
    ];
    const page = steps.map(([x, y, text]) => `${x - 10} ${y - 10} 80 30 re S ${line(x, y, text)}`).join("");
    const { markdown, warnings } = await read("a.pdf", pdf([page]));
    expect(markdown).toMatch(/<!-- flowchart: its arrows were not read.*-->\n\nFever\?/);
    expect(warnings).toEqual([expect.stringContaining("flowchart on page 1")]);
  });
});

describe("pages", () => {
  const framed = (body, index) =>
    line(72, 770, "Fever in children") + body + line(280, 30, `Page ${index + 1} of 3`);

  test("running heads and footers go, and a sentence stays whole on the page where it starts", async () => {
    const bodies = [
      lines(72, 200, [
        "Take the temperature of every child who comes in hot, and",
        "refer the child on the same day if that reading is above",
      ]),
      line(72, 660, "39 degrees on arrival. Give fluids."),
      line(72, 660, "Review in two days."),
    ];
    expect(await readLines("a.pdf", pdf(bodies.map(framed)))).toEqual([
      "<!-- page 1 -->",
      "Take the temperature of every child who comes in hot, and refer the child on the same day if that reading is above 39 degrees on arrival.",
      "<!-- page 2 -->",
      "Give fluids.",
      "<!-- page 3 -->",
      "Review in two days.",
    ]);
  });

  test("doses that stand where a footer would are kept", async () => {
    const doses = ["Give 5 mg", "Give 20 mg", "Give 50 mg"];
    const { markdown } = await read(
      "a.pdf",
      pdf(doses.map((dose) => line(72, 400, "Weigh.") + line(72, 40, dose))),
    );
    expect(markdown.match(/Give \d+ mg/g)).toEqual(doses);
  });

  test("a page with no text is named", async () => {
    expect(await read("a.pdf", pdf([line(72, 400, "One."), "", line(72, 400, "Three.")]))).toMatchObject({
      markdown: expect.stringContaining("<!-- page 2, no text -->"),
      pages: 3,
      emptyPages: [2],
      warnings: ["No text was found on page 2."],
    });
  });
});

test("damage inside a file that still opens is reported", async () => {
  const doses = Array.from({ length: 40 }, (_, week) => `In week ${week}, give ${week ** 2} mg.`);
  const bytes = pdf([line(72, 400, "One."), lines(72, 700, doses)]);
  const end = bytes.lastIndexOf("endstream");
  expect((await read("a.pdf", bytes)).warnings).toEqual([]);
  expect((await read("a.pdf", bytes.fill(0, end - 120, end - 110))).warnings).toContainEqual(
    expect.stringContaining("Part of the file is damaged"),
  );
});
