import { lexicalScores } from "../../../src/judge/lexical.ts";

export const lexicalScore = (reference, predicted) => lexicalScores([reference], [predicted])[0][0];
