/** What the reader of one format gives. */
export interface Reading {
  markdown: string;
  warnings: string[];
}
