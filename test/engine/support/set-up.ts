import { progressPrinter } from "../../../src/cli/progress.ts";
import { enginePython } from "../../../src/engine/set-up.ts";

export default async function setUp() {
  await enginePython(progressPrinter());
}
