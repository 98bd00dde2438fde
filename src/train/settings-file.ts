import { isScalar, visit } from "yaml";
import type { z } from "zod";
import { InputError } from "../support/errors.ts";
import { readText } from "../support/files.ts";
import { type FieldPath, inLineOrder, parseFields } from "../support/schema.ts";
import { refuseNewer } from "../support/stored.ts";
import { parseYaml } from "../support/yaml-file.ts";

/** A YAML file as it was written, once the schema has passed it. `max-nodes` is read as `maxNodes`. */
export function readSettingsFile<Schema extends z.ZodType>(
  file: string,
  schema: Schema,
): { content: z.input<Schema>; lineOf(path: FieldPath): number } {
  const yaml = parseYaml(file, readText(file), (document) => {
    visit(document, {
      Pair(_, { key }) {
        if (isScalar(key))
          key.value = String(key.value).replace(/-[a-z]/g, (part) => part.slice(1).toUpperCase());
      },
    });
    return [];
  });
  if (yaml.problems.length > 0) throw new InputError(yaml.problems);
  const content = yaml.content ?? {};
  refuseNewer(file, Object(content).format);
  const { problems } = parseFields(schema, content);
  if (problems.length === 0) return { content: content as z.input<Schema>, lineOf: yaml.lineOf };
  throw new InputError(
    inLineOrder(problems.map(({ path, problem, fix }) => ({ file, line: yaml.lineOf(path), problem, fix }))),
  );
}
