import { unique } from "../support/collections.ts";
import { type Case, pathwayKeyOf, patientKeyOf } from "./case.ts";

/** What some cases would show a model that trained on them. It holds hashes, and no patient's data. */
export interface Exposure {
  pathways: string[];
  patients: string[];
}

export interface Overlap {
  pathways: number;
  pathwaysSeen: number;
  /** Cases whose very facts, or vignette, were seen. Above zero, a test is not a held-out one. */
  patientsSeen: number;
}

export function exposureOf(cases: readonly Case[]): Exposure {
  return {
    pathways: unique(cases.flatMap((one) => pathwayKeyOf(one) ?? [])),
    patients: unique(cases.map(patientKeyOf)),
  };
}

export function overlapOf(cases: readonly Case[], exposure: Exposure): Overlap {
  const [seenPathways, seenPatients] = [new Set(exposure.pathways), new Set(exposure.patients)];
  const { pathways } = exposureOf(cases);
  return {
    pathways: pathways.length,
    pathwaysSeen: pathways.filter((pathway) => seenPathways.has(pathway)).length,
    patientsSeen: cases.filter((one) => seenPatients.has(patientKeyOf(one))).length,
  };
}
