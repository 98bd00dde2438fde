// Reads matrices from one JSON file, writes their three metrics to another, and prints the time between.
import { readFileSync, writeFileSync } from "node:fs";
import { pathwayMetrics } from "../../../dist/metrics/pathway-metrics.js";

const [input, output] = process.argv.slice(2);
const matrices = JSON.parse(readFileSync(input, "utf8"));
const start = performance.now();
const values = matrices.map((scores) => {
  const { pccDtw, pccOt, pcsLnds } = pathwayMetrics(scores);
  return [pccDtw, pccOt, pcsLnds];
});
const seconds = (performance.now() - start) / 1000;
writeFileSync(output, JSON.stringify(values));
console.log(JSON.stringify({ seconds }));
