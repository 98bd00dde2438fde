import { expect, test } from "vitest";
import { Journal } from "../../src/run/journal.ts";
import { project } from "../support/project.ts";

test("rows shorter and longer than a piece of the file are found again by their places, after half a line", () => {
  const file = project().write("rows.jsonl", '{"text":"first"}\n{"text":"ha');
  const rows = [1, 21_839, 0, 70_000, 3, 21_845].map((length) => ({ text: "患".repeat(length) }));
  const journal = new Journal(file);
  const places = rows.map((row) => journal.append(row));

  expect(places.map((place) => journal.at(place))).toEqual(rows);
  expect([...new Journal(file).entries()].slice(1)).toEqual(
    rows.map((row, index) => ({ row, place: places[index] })),
  );
});
