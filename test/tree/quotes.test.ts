import fc from "fast-check";
import { expect, test } from "vitest";
import { quoteFinder } from "../../src/guideline/quotes.ts";

test.each([
  ["Give  5 mg\nat night.", "Give 5mg at night."],
  ["Start an anti-\nhypertensive drug.", "Start an antihypertensive drug."],
  ["- **Give** [aspirin](drugs.md) <b>now</b>.", "Give aspirin now."],
  ["> Give aspirin\n> at once.", "Give aspirin at once."],
  ["Give aspirin <!-- page 2 --> at once.", "Give aspirin at once."],
  ["If so, give aspirin.", "Give aspirin."],
  ["Treat if &gt;= 160.", "Treat if ≥160."],
  ["The patient’s dose is 5–10 mg.", "The patient's dose is 5-10 mg."],
  ["每日一次，\n每次１０ mg。", "每日一次,每次10mg。"],
  ["Never give penicillin.", "Never give penicillin."],
  ["Never give penicillin by vein. Otherwise give penicillin.", "give penicillin"],
  ["If there is no allergy, give penicillin.", "give penicillin"],
  ["Those who are not allergic should take penicillin.", "take penicillin"],
  ["Do not wait but give penicillin.", "give penicillin"],
  ["## When not to wait\nGive penicillin.", "Give penicillin."],
  ["- not pregnant\n- aged over 50", "aged over 50"],
  ["| No | give penicillin |", "give penicillin"],
  ["Give penicillin.\nDo not wait.", "Give penicillin"],
  ["Give penicillin, not aspirin.", "Give penicillin"],
  ["不能口服者给予青霉素。", "给予青霉素"],
])("%j holds %j", (guideline, quote) => {
  expect(quoteFinder(guideline)(quote)).toBeDefined();
});

test.each([
  ["Give 25 mg.", "Give 2.5 mg."],
  ["Give 160 mg.", "60 mg"],
  ["Give 2.5 mg.", "5 mg"],
  ["Give 2.5 mg.", "Give 2"],
  ["Give 5 mg/kg.", "Give 5 mg"],
  ["Give 5 mg.", "Give 5 Mg."],
  ["Give 5 µg.", "Give 5 mg."],
  ["Treat if ≥ 160.", "Treat if > 160."],
  ["Treat if ≥ 160.", "160"],
  ["A score of -2.5 is low.", "2.5 is low."],
  ["Below 50 × 10⁹/L.", "Below 50 × 109/L."],
  ["<td>1</td><td>5</td>", "15"],
  ["每日十二片。", "二片"],
  ["For non-pregnant women.", "pregnant women"],
  ["Give aspirin.", "**"],
])("%j does not hold %j", (guideline, quote) => {
  expect(quoteFinder(guideline)(quote, { mayDropNegation: true })).toBeUndefined();
});

test.each([
  ["Never give penicillin.", "give penicillin"],
  ["Do **not** routinely\ngive penicillin.", "Give penicillin."],
  ["Don’t give penicillin.", "give penicillin"],
  ["There is no need to give penicillin.", "give penicillin"],
  ["We recommend against giving penicillin.", "giving penicillin"],
  ["Do not:\n\n- give penicillin", "give penicillin"],
  ["Discharge those with no fever.", "fever"],
  ["Giving penicillin is not advised.", "Giving penicillin"],
  ["Penicillin should never be given.", "Penicillin should"],
  ["不得常规使用青霉素。", "使用青霉素"],
  ["孕妇禁止使用多西环素。", "使用多西环素"],
  ["无发热者回家。", "发热者回家"],
])("%j holds %j only under a negation", (guideline, quote) => {
  const find = quoteFinder(guideline);
  expect(find(quote)).toBeUndefined();
  expect(find(quote, { mayDropNegation: true })).toBeDefined();
});

test("quotes are ordered as the guideline has them", () => {
  const find = quoteFinder("Examine first. Treat second.");
  expect(find("Examine first.")).toBeLessThan(find("Treat second."));
});

test("a dose is found under any spacing, and no other dose is", () => {
  const dose = fc.integer({ min: 1, max: 300 }).map((tenths) => tenths / 10);
  const gap = fc.constantFrom(" ", "  ", "\n", "\u00a0");
  fc.assert(
    fc.property(dose, dose, gap, (given, quoted, space) => {
      const find = quoteFinder(["Give", given, "mg", "daily."].join(space));
      expect(find(`${given} mg daily`)).toBeDefined();
      expect(find(`${quoted} mg daily`) !== undefined).toBe(given === quoted);
      expect(find(`Give ${quoted}`) !== undefined).toBe(given === quoted);
    }),
    { seed: 1, numRuns: 500 },
  );
});
