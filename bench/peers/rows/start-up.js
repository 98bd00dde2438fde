import { inTurn, speedRow } from "../contest.js";
import { GUIDEPATH, measure } from "../measure.js";

/** These take hundredths of a second, so more runs are needed for a steady median. */
const REPEATS = 7;

export async function rows({ runs }) {
  const { guidepath, node } = await inTurn(runs * REPEATS, {
    guidepath: () => measure(process.execPath, [GUIDEPATH, "--help"]),
    node: () => measure(process.execPath, ["-e", "0"]),
  });
  return [speedRow("--help, beside node -e 0", 1 / 3, guidepath, node)];
}
