import { expect, test } from "vitest";
import { read, readLines } from "./support/read.ts";

test.each([
  ["50 × 10⁹/L", "50 &times; 10<sup>9</sup>/L"],
  ["over 65¹²,¹³", 'over 65<sup><a href="#r12">12</a>,13</sup>'],
  ["over 65¹²", 'over 65<span style="vertical-align: super">12</span>'],
  ["over 65¹²", '<style>.c3{vertical-align:super}</style>over 65<span class="c3">12</span>'],
  ["over 65¹²", 'over 65<span style="position:relative;top:-4pt">12</span>'],
  ["10⁹ and m²", "10⁹ and m²"],
  ["age ≥65", "age <u>&gt;</u>65"],
  ["5 μg if ≥ 40", '5 <font face="Symbol">m</font>g if <span style="font-family:Symbol">³</span> 40'],
  ["age ≥65", 'age <img src="ge.gif" alt="≥">65'],
  ["Give ~~50~~ 5 mg", "Give <del>50</del> 5&nbsp;mg"],
  ["Text", "<title>Site</title><nav>Home</nav><script>let a</script><p>Text</p>"],
])("%s from %s", async (expected, html) => {
  expect(await readLines("a.html", html)).toEqual([expected]);
});

test("headings and numbered lists keep their shape", async () => {
  const html = '<h2>Steps</h2><ol start="3"><li>Test<ul><li>blood</li></ul></li><li>Treat</li></ol>';
  expect(await readLines("a.html", html)).toEqual(["## Steps", "3. Test", "   - blood", "4. Treat"]);
});

test("a merged cell is repeated, so that each row can be read alone", async () => {
  const html =
    "<table><tr><th>Age<th>Weight<th>Dose<tr><td rowspan=2>Child<td>Low<td>1|2<tr><td>High<td>3</table>";
  expect(await readLines("a.html", html)).toEqual([
    "| Age | Weight | Dose |",
    "| --- | --- | --- |",
    "| Child | Low | 1\\|2 |",
    "| Child | High | 3 |",
  ]);
});

test("a picture is marked and reported", async () => {
  expect(await read("a.html", '<p>See below.</p><img src="chart.png" alt="Triage">')).toMatchObject({
    markdown: "See below.\n\n<!-- picture --> (Triage)",
    warnings: [expect.stringContaining("Pictures are not read")],
  });
});

test.each([
  [
    "GBK",
    Buffer.concat([Buffer.from('<meta charset="gb2312">'), Buffer.from("c3bfc8d5a1dd", "hex")]),
    "每日≥",
  ],
  ["Windows-1252", Buffer.from('<meta charset="iso-8859-1">5 µg', "latin1"), "5 µg"],
  ["UTF-16", Buffer.from("\ufeff<p>每日≥</p>", "utf16le"), "每日≥"],
])("a page that declares %s is decoded", async (_, bytes, expected) => {
  expect(await readLines("a.html", bytes)).toEqual([expected]);
});
