import { mean } from "../../support/collections.ts";
import { raised } from "../markdown.ts";
import { type Image, type Strip, sample } from "./image.ts";
import { ocrModels } from "./models.ts";

const HEIGHT = 48;
const WIDEST = 3200;

interface Character {
  text: string;
  /** The column of the sampled line at which it was recognised. */
  x: number;
  confidence: number;
}

export async function readLine(image: Image, strip: Strip): Promise<{ text: string; confidence: number }> {
  const { read, alphabet } = await ocrModels();
  const width = Math.min(WIDEST, 8 * Math.max(4, Math.round((HEIGHT * strip.width) / strip.height / 8)));
  const values = sample(image, strip, width, HEIGHT);
  const output = await read(values, width, HEIGHT);
  const steps = output.length / alphabet.length;
  const characters: Character[] = [];
  let previous = 0;
  for (let step = 0; step < steps; step++) {
    const odds = output.subarray(step * alphabet.length, (step + 1) * alphabet.length);
    let best = 0;
    for (let entry = 1; entry < odds.length; entry++)
      if ((odds[entry] ?? 0) > (odds[best] ?? 0)) best = entry;
    if (best !== 0 && best !== previous) {
      characters.push({
        text: alphabet[best] ?? "",
        x: Math.floor(((step + 0.5) * width) / steps),
        confidence: odds[best] ?? 0,
      });
    }
    previous = best;
  }
  return {
    text: withRaisedDigits(characters, values, width).trim(),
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
