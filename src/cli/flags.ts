import { type Command, Option } from "commander";
import { z } from "zod";
import { flagOf } from "../support/schema.ts";

/** Gives a command one flag for each of the library's settings. The library checks them and holds their defaults. */
export function addFlags(command: Command, settings: z.ZodObject): Command {
  const { properties = {} } = z.toJSONSchema(settings, { io: "input", unrepresentable: "any" });
  for (const [name, field] of Object.entries(properties)) {
    if (typeof field === "object") command.addOption(optionFor(name, field));
  }
  return command;
}

function optionFor(name: string, field: z.core.JSONSchema.JSONSchema): Option {
  const { type, description = "", enum: choices, default: fallback } = field;
  if (type === "boolean")
    return new Option(flagOf(name).replace("--", fallback ? "--no-" : "--"), description);
  const isNumber = [field, ...(field.anyOf ?? [])].some(
    (one) => one.type === "number" || one.type === "integer",
  );
  const placeholder = field.title ?? choices?.join("|") ?? (isNumber ? "n" : "text");
  const option = new Option(
    `${flagOf(name)} <${placeholder}>`,
    fallback === undefined ? description : `${description} (default: ${fallback})`,
  );
  if (type === "array") return option.argParser(collect);
  return isNumber ? option.argParser(numberOrText) : option;
}

function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

/** What is not a number is passed on as it was typed, so that the error can quote it. */
function numberOrText(value: string): number | string {
  return value.trim() !== "" && Number.isFinite(Number(value)) ? Number(value) : value;
}

export function addExample(command: Command, example: string): Command {
  return command.addHelpText("after", `\nExample:\n  guidepath ${command.name()} ${example}`.trimEnd());
}
