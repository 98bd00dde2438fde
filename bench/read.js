// Times reading a PDF beside pdf.js's bare text extraction, each in a fresh process, by turns.
// Usage: npm run build && node bench/read.js FILE.pdf
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

const ROUNDS = 5;

const READERS = {
  async "pdf.js"(file) {
    const { extractText, getDocumentProxy } = await import("unpdf");
    const pdf = await getDocumentProxy(new Uint8Array(readFileSync(file)), { verbosity: 0 });
    return (await extractText(pdf, { mergePages: true })).text;
  },
  async guidepath(file) {
    const { readDocument } = await import("../dist/guideline/document.js");
    return (await readDocument(file)).markdown;
  },
};

async function measure(reader, file) {
  const [start, before] = [performance.now(), process.cpuUsage()];
  const { length } = await READERS[reader](file);
  const { user, system } = process.cpuUsage(before);
  return { length, wall: (performance.now() - start) / 1e3, cpu: (user + system) / 1e6 };
}

function compare(file) {
  const inProcess = (reader) =>
    JSON.parse(execFileSync(process.execPath, [import.meta.filename, file, reader]));
  const rounds = Array.from({ length: ROUNDS }, () => Object.keys(READERS).map(inProcess));
  const median = (read) =>
    rounds
      .map(read)
      .sort((a, b) => a - b)
      [ROUNDS >> 1].toFixed(2);
  for (const [index, name] of Object.keys(READERS).entries()) {
    const [wall, cpu] = ["wall", "cpu"].map((clock) => median((round) => round[index][clock]));
    console.log(`${name}: ${wall} s, ${cpu} s of CPU, ${rounds[0][index].length} characters`);
  }
  const [wall, cpu] = ["wall", "cpu"].map((clock) => median(([theirs, ours]) => ours[clock] / theirs[clock]));
  console.log(`ratio: ${wall} by the clock, ${cpu} by CPU time (medians of ${ROUNDS} rounds)`);
}

const [file, reader] = process.argv.slice(2);
if (file === undefined) throw new Error("Name a PDF.");
if (reader === undefined) compare(file);
else console.log(JSON.stringify(await measure(reader, file)));
