import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { benchmarkOf, evaluated, reviewing, TREE } from "../report/support.ts";
import { sharedBrowser, textOf } from "./support.ts";

const open = await sharedBrowser();

test("a node is found from its quote, edited and saved to the tree's file, and its cases go stale", async () => {
  const work = benchmarkOf("sore-throat");
  const { child } = work.start("review bench");
  let printed = "";
  child.stdout.on("data", (chunk) => (printed += chunk));
  await expect.poll(() => printed, { timeout: 60_000 }).toMatch(/token=.*\n/);
  const page = await open(/http\S+/.exec(printed)[0]);

  await page.locator("mark", { hasText: "14 days or more" }).click();
  await page.getByRole("button", { name: "Edit" }).click();
  await page.getByLabel("Value (days)").fill("21");
  await page.getByLabel("Step if yes").fill("Present for 14 days or more");
  await page.getByRole("button", { name: "Save and accept" }).click();
  await textOf(page.getByRole("alert")).toMatch(/Nothing was saved.*21/s);
  expect(work.read(TREE)).not.toContain("Present for");

  await page.getByLabel("Value (days)").clear();
  await page.getByLabel("Value (days)").fill("14");
  await page.getByRole("button", { name: "Save and accept" }).click();
  await textOf(page.getByRole("status")).toMatch(/1 of 15 nodes reviewed.*2 stale cases/s);
  expect(work.read(TREE)).toMatch(
    /^# An example.*step: Present for 14 days or more, next: refer.*duration: accepted/s,
  );

  await page.getByRole("link", { name: /stale cases/ }).click();
  await textOf(page.getByRole("status")).toContain("2 shown");
  await page.getByLabel("Note").first().fill("Too vague");
  await page.getByRole("button", { name: "Reject" }).first().click();
  await textOf(page.getByRole("status")).toBe("1 shown · 1 of 16 reviewed");
  expect(work.cases().flatMap(({ review }) => review ?? [])).toEqual([
    { verdict: "rejected", note: "Too vague" },
  ]);
});

test("a key gives a label, and the page names no model", async () => {
  const work = benchmarkOf("sore-throat");
  await evaluated(work);
  const { url } = await reviewing(work, { run: [work.path("run")] });
  const page = await open(`${url}&view=labels&kind=preference`);
  await textOf(page.getByRole("status")).toMatch(/^0 of 5/);
  await textOf(page.locator("body")).not.toMatch(/hasty|careful/);
  await page.keyboard.press("2");
  await textOf(page.getByRole("status")).toMatch(/^1 of 5/);
  expect(work.rows("bench/labels.jsonl")).toMatchObject([{ kind: "preference", preferred: "b" }]);
});

test("another page cannot read or write, even with the secret", async () => {
  const work = benchmarkOf("sore-throat");
  const { origin, headers, api } = await reviewing(work);
  const [{ id, version }] = (await api("overview")).cases;
  const stranger = createServer((_, response) => response.end("Another page")).listen(0, "127.0.0.1");
  await once(stranger, "listening");
  onTestFinished(() => void stranger.close().closeAllConnections());
  const page = await open(`http://127.0.0.1:${stranger.address().port}`);
  page.removeAllListeners("request");
  const outcomes = await page.evaluate(
    async ({ origin, headers, body }) => {
      const tries = [
        fetch(`${origin}/api/overview`, { headers }),
        fetch(`${origin}/api/case`, { method: "POST", headers, body }),
        fetch(`${origin}/api/case`, { method: "POST", mode: "no-cors", body }),
      ];
      return (await Promise.allSettled(tries)).map(({ value }) => value?.ok ?? false);
    },
    { origin, headers, body: JSON.stringify({ id, version, review: { verdict: "rejected" } }) },
  );
  expect([outcomes, work.cases()[0].review]).toEqual([[false, false, false], undefined]);
});
