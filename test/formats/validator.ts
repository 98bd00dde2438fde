import { Fhir } from "fhir";

const validator = new Fhir();

/** What FHIR.js, which is built from the published R4 definitions, finds wrong with a resource. */
export function fhirFaults(resource) {
  return validator
    .validate(resource, { errorOnUnexpected: true })
    .messages.filter(({ severity }) => severity !== "info");
}
