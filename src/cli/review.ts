import type { Command } from "commander";
import { type ReviewOptions, review, reviewSettingsSchema } from "../report/review/review.ts";
import { EXIT } from "./exit.ts";
import { addExample, addFlags } from "./flags.ts";
import { type OutputFlags, print } from "./output.ts";

export function define(command: Command): void {
  command.argument("<benchmark>", "a benchmark's folder, or a case file in JSON Lines");
  addExample(addFlags(command, reviewSettingsSchema), "bench --run runs/first").action(
    async (benchmark: string, { json, ...options }: OutputFlags & Omit<ReviewOptions, "benchmark">) => {
      const { url } = await review({ benchmark, ...options });
      // Every change is on disk by the time that the page shows it, so there is nothing to resume.
      process.removeAllListeners("SIGINT").on("SIGINT", () => process.exit(EXIT.interrupted));
      print({ url }, json, () => ["Open this link. Changes are saved as you make them; Ctrl-C stops.", url]);
    },
  );
}
