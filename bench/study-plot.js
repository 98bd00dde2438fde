// Draws an experiment's accuracy against its pathway cost, for the first benchmark that has both.
// usage: node bench/study-plot.js RUN/table.json PLOT.svg
import { readFileSync, writeFileSync } from "node:fs";
import domino from "@mixmark-io/domino";
import * as Plot from "@observablehq/plot";

// Plot has only seven outlines of its own.
const SYMBOLS = ["circle", "plus", "times", "triangle2", "asterisk", "square2", "diamond2", "star"];

const [tableFile, out] = process.argv.slice(2);
const { columns, rows } = JSON.parse(readFileSync(tableFile, "utf8"));
const [cost, accuracy] = ["pccDtw", "accuracy"].map((name) =>
  columns.findIndex(({ metric }) => metric === name),
);
const means = rows
  .filter(({ entries }) => entries[cost].values.length > 0)
  .map(({ strategy, settings, entries }, place) => ({
    name: [strategy, ...Object.entries(settings).map((pair) => pair.join(" "))].join(", "),
    place,
    x: entries[cost].mean,
    y: entries[accuracy].mean,
    seeds: entries[cost].values.map((x, seed) => ({ x, y: entries[accuracy].values[seed] })),
  }));
const seeds = means.flatMap(({ name, seeds }) => seeds.map((seed) => ({ ...seed, name })));
const names = means.map(({ name }) => name);
const dot = { x: "x", y: "y" };
const legend = ({ place }) => ({ frameAnchor: "top-right", dy: 8 + 20 * place });

const plot = Plot.plot({
  document: domino.createDocument(),
  width: 900,
  height: 440,
  marginRight: 320,
  marginTop: 30,
  marginBottom: 44,
  marginLeft: 64,
  inset: 14,
  grid: true,
  ariaLabel: "Accuracy against pathway cost, for each strategy",
  x: { label: "pathway cost (pccDtw; lower is better)", labelAnchor: "center", domain: [0, 1] },
  y: { label: "accuracy", labelAnchor: "center", zero: true, nice: true },
  color: { domain: names },
  symbol: { domain: names, range: SYMBOLS },
  marks: [
    Plot.dot(seeds, { ...dot, fill: "name", r: 2.5, opacity: 0.6 }),
    Plot.dot(means, { ...dot, symbol: "name", stroke: "name", r: 6, strokeWidth: 2 }),
    means.map((one) => [
      Plot.dot([one], { ...legend(one), dx: 24, symbol: "name", stroke: "name", r: 5, strokeWidth: 2 }),
      Plot.text([one], { ...legend(one), dx: 38, text: "name", textAnchor: "start", lineAnchor: "middle" }),
    ]),
  ],
});
// Its style sheet is for a plot inside a page.
plot.querySelector("style").remove();
plot.setAttribute("style", "background: white; color: #222; font-size: 13px");
plot.setAttribute("xmlns", "http://www.w3.org/2000/svg");
writeFileSync(out, `${plot.outerHTML}\n`);
