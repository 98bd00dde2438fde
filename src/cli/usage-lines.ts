import type { CallReport } from "../model/usage.ts";
import { counted } from "./output.ts";

export function usageLines({ models }: CallReport): string[] {
  return models.map(({ role, model, calls }) => `${role} ${model}: ${counted(calls, "call")}`);
}
