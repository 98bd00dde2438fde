import { mean } from "../../support/collections.ts";
import { raised } from "../markdown.ts";
import { type Image, type Strip, sample } from "./image.ts";
import { ocrModels } from "./models.ts";

const HEIGHT = 48;
const WIDEST = 3200;
const SURE = 0.96;
/** The network learnt mostly from Chinese, and is slow to see a space between English words. */
const ENOUGH_FOR_A_SPACE = 0.02;

interface Character {
  text: string;
  /** The column of the sampled line at which it was recognised. */
  x: number;
  confidence: number;
}

interface Line {
  text: string;
  confidence: number;
}

export async function readLine(image: Image, strip: Strip): Promise<Line> {
  const line = await readStretched(image, strip, 1);
  if (line.confidence > SURE || !/[a-z]{4}/.test(line.text)) return line;
  // Narrow type has more letters than the network has steps.
  const again = await readStretched(image, strip, 1.3);
  return again.confidence > line.confidence ? again : line;
}

async function readStretched(image: Image, strip: Strip, stretch: number): Promise<Line> {
  const { read, alphabet } = await ocrModels();
  const natural = (HEIGHT * strip.width) / strip.height;
  const width = Math.min(WIDEST, 8 * Math.max(4, Math.round((stretch * natural) / 8)));
  const values = sample(image, strip, width, HEIGHT);
  const output = await read(values, width, HEIGHT);
  const steps = output.length / alphabet.length;
  const characters: Character[] = [];
  let [previous, mayBeSpaced] = [0, false];
  for (let step = 0; step < steps; step++) {
    const odds = output.subarray(step * alphabet.length, (step + 1) * alphabet.length);
    let best = 0;
    for (let entry = 1; entry < odds.length; entry++)
      if ((odds[entry] ?? 0) > (odds[best] ?? 0)) best = entry;
    if (best !== 0 && best !== previous) {
      const text = alphabet[best] ?? "";
      const isNewWord =
        mayBeSpaced &&
        /^(?:[a-z,.;:)][A-Za-z(]|[a-z][\d<>≥≤]|[A-Z\d][A-Za-z])$/.test(
          `${characters.at(-1)?.text.slice(-1)}${text}`,
        );
      characters.push({
        text: isNewWord ? ` ${text}` : text,
        x: Math.floor(((step + 0.5) * width) / steps),
        confidence: odds[best] ?? 0,
      });
    }
    mayBeSpaced = best === 0 && (mayBeSpaced || (odds.at(-1) ?? 0) > ENOUGH_FOR_A_SPACE);
    previous = best;
  }
  return {
    text: withRaisedDigits(characters, values, width)
      // The Chinese ten looks like a plus, and a long dash is read twice.
      .replace(/(?<=\d)十(?=\d)/g, "+")
      .replace(/-—+|—+-/g, "—")
      .trim(),
    confidence: mean(characters.map(({ confidence }) => confidence)) || 0,
  };
}

/** The network reads 10⁹ as 109, so we look at where each digit's ink ends. */
function withRaisedDigits(characters: readonly Character[], values: Float32Array, width: number): string {
  const paper = values.toSorted()[values.length >> 1] ?? 1;
  function inkAt(x: number): { top: number; bottom: number } {
    const rows = Array.from({ length: HEIGHT }, (_, row) =>
      values
        .subarray(row * width + Math.max(0, x - 4), row * width + Math.min(width, x + 5))
        .some((value) => Math.abs(value - paper) > 0.6),
    );
    return { top: rows.indexOf(true), bottom: rows.lastIndexOf(true) };
  }
  const inks = characters.map(({ x }) => inkAt(x));
  const lettered = inks.filter((_, index) => /[\p{L}\d]/u.test(characters[index]?.text ?? ""));
  const baseline = lettered.map(({ bottom }) => bottom).sort((a, b) => a - b)[lettered.length >> 1] ?? 0;
  const top = lettered.map((ink) => ink.top).sort((a, b) => a - b)[lettered.length >> 2] ?? 0;
  return characters
    .map(({ text }, index) => {
      const { bottom = -1 } = inks[index] ?? {};
      return /\d/.test(text) && bottom >= 0 && baseline - bottom > 0.33 * (baseline - top)
        ? raised(text)
        : text;
    })
    .join("");
}
