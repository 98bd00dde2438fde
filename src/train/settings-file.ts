import type { z } from "zod";
import { InputError } from "../support/errors.ts";
import { type FieldPath, inLineOrder, parseFields } from "../support/schema.ts";
import { refuseNewer } from "../support/stored.ts";
import { parseYaml, readYamlSource } from "../support/yaml-file.ts";

/** A YAML file as it was written, once the schema has passed it. `max-nodes` is read as `maxNodes`. */
export function readSettingsFile<Schema extends z.ZodType>(
  file: string,
  schema: Schema,
): { content: z.input<Schema>; lineOf(path: FieldPath): number } {
  const yaml = parseYaml(file, readYamlSource(file), (content) => parseFields(schema, content));
  if (yaml.parsed === undefined || yaml.problems.length > 0) throw new InputError(yaml.problems);
  const { content, problems } = yaml.parsed;
  refuseNewer(file, Object(content).format);
  if (problems.length > 0) throw new InputError(inLineOrder(problems.map(yaml.locate)));
  return { content: content as z.input<Schema>, lineOf: yaml.lineOf };
}
