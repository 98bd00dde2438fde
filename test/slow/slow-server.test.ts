import { setTimeout } from "node:timers/promises";
import { afterEach, expect, test, vi } from "vitest";
import { commandOn, say } from "../model/support.ts";

// This has a process to itself because the HTTP client makes one timer for good, which must be the fake clock's.
afterEach(() => void vi.useRealTimers());

test("a first byte after six minutes is in time, when the timeout is fifteen", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const { ask, requests } = await commandOn(
    "url",
    async () => {
      await setTimeout(50);
      await vi.advanceTimersByTimeAsync(6 * 60_000);
      return "At last";
    },
    { timeout: 15 * 60 },
  );
  expect((await ask(say("?"))).text).toBe("At last");
  expect(requests).toHaveLength(1);
});
