import type { Unwrap } from "../prose.ts";
import type { Box, Drawing, Span } from "./geometry.ts";

export interface Paragraph {
  kind: "paragraph";
  text: string;
  size: number;
  font: string;
  isBold: boolean;
  isUniform: boolean;
  lineCount: number;
  /** How far its first line stands from its column's edge, in ems. */
  indent: number;
  /** Whether its first line starts to the right of its second. */
  startsIndented: boolean;
  /** Whether its last line reaches the column's edge, as a line that goes on does. */
  endsFull: boolean;
  /** Whether it is the first, or the last, paragraph of a run of text. Only there can the flow be broken. */
  opensRun: boolean;
  closesRun: boolean;
  /** Whether it stands in a box, apart from the main text. */
  isBoxed: boolean;
}

export interface Table {
  kind: "table";
  rows: string[][];
}

export type Block = Paragraph | Table;

/** A box or a ruled table, already read, which takes its place on the page as one piece. */
export interface Island extends Box {
  blocks: Block[];
}

export type Piece = Span | Island;

export function isSpan(piece: Piece): piece is Span {
  return "text" in piece;
}

/** What laying out a page needs to know. */
export interface Setting extends Drawing {
  unwrap: Unwrap;
  /** The document's usual distance between baselines, for text of a size. */
  leadingAt(size: number): number;
}
