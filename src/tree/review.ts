import { z } from "zod";

export const VERDICTS = ["accepted", "rejected"] as const;

const verdict = z.string().trim().toLowerCase().pipe(z.enum(VERDICTS));

/** What a reviewer made of a node or a case. A bare verdict will do. */
export const reviewSchema = z.union(
  [verdict.transform((verdict) => ({ verdict })), z.object({ verdict, note: z.string().optional() })],
  "accepted, rejected, or {verdict, note}",
);

export interface Review {
  verdict: (typeof VERDICTS)[number];
  note?: string;
}
