import { InputError } from "../../support/errors.ts";

export function requireVersion(seen: string, current: string): void {
  if (seen === current) return;
  throw new InputError({
    problem: "This has changed on disk since the page showed it.",
    fix: "Reload the page, and make your change again.",
  });
}
