import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";

function launch() {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("Install Chromium, or set CHROMIUM to its path.");
  return chromium.launch({ executablePath });
}

/** Gives a function that opens an address. A page fails its test if it throws, or asks another server for anything. */
export async function sharedBrowser() {
  const browser = await launch();
  afterAll(() => browser.close());
  return async (url, options = {}) => {
    const context = await browser.newContext({ offline: url.startsWith("file:"), locale: "en", ...options });
    const page = await context.newPage();
    page.setDefaultTimeout(60_000);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "request",
      (request) => new URL(request.url()).origin === new URL(url).origin || faults.push(request.url()),
    );
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);
    return page;
  };
}

export const textOf = (locator) => expect.poll(() => locator.innerText(), { timeout: 30_000 });
