import { Command, CommanderError } from "commander";
import { DESCRIPTION, VERSION } from "../support/version.ts";
import { EXIT, reportFailure } from "./exit.ts";

const COMMANDS = {
  read: { summary: "print a guideline as the Markdown that models see", load: () => import("./read.ts") },
  build: { summary: "make a benchmark from guidelines, with a model", load: () => import("./build.ts") },
  check: { summary: "list every problem of a tree or a benchmark", load: () => import("./check.ts") },
  cases: { summary: "make a benchmark from trees by rule, with no model", load: () => import("./cases.ts") },
  eval: { summary: "score models' flows and answers on a benchmark", load: () => import("./eval.ts") },
  train: { summary: "train an adapter to follow a benchmark's pathways", load: () => import("./train.ts") },
  experiment: {
    summary: "train and evaluate a grid, and print its table",
    load: () => import("./experiment.ts"),
  },
  convert: { summary: "move cases, trees or results between formats", load: () => import("./convert.ts") },
  report: { summary: "write one HTML file that shows runs", load: () => import("./report.ts") },
  review: {
    summary: "accept, edit or reject nodes and cases in a browser",
    load: () => import("./review.ts"),
  },
  audit: { summary: "hold judges against labels, and against each other", load: () => import("./audit.ts") },
  ask: { summary: "put one patient to a model", load: () => import("./ask.ts") },
  demo: { summary: "watch a small model learn a guideline", load: () => import("./demo.ts") },
  doctor: { summary: "show what is installed and which keys are set", load: () => import("./doctor.ts") },
};

/** The command line that can parse these words. Only the command that they name loads its libraries. */
export async function programFor(words: readonly string[]): Promise<Command> {
  const program = new Command("guidepath")
    .description(`${DESCRIPTION}.\nA research and evaluation tool: it gives no medical advice.`)
    .version(VERSION)
    .addHelpText("after", "\nExample:\n  guidepath demo")
    .showHelpAfterError("Add --help to see the usage.")
    .exitOverride();
  for (const [name, { summary, load }] of Object.entries(COMMANDS)) {
    const command = program
      .command(name)
      .description(summary)
      .option("--json", "print one JSON value, and nothing else");
    if (words.slice(0, 2).includes(name)) (await load()).define(command);
  }
  return program;
}

/** Does what the words say, prints the result or the failure, and sets the exit status. */
export async function runProgram(words: readonly string[]): Promise<void> {
  try {
    await (await programFor(words)).parseAsync(words, { from: "user" });
  } catch (error) {
    const isHelp = error instanceof CommanderError && error.exitCode === 0;
    process.exitCode = isHelp ? EXIT.done : reportFailure(error, words.includes("--json"));
  }
}
