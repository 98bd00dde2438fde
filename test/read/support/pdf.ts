import { openPage, openPdf } from "../../../src/guideline/pdf/pdfium.ts";
import { render } from "../../../src/guideline/pdf/render.ts";
import { project } from "../../support/project.ts";
import { line, pdf } from "./pdf-file.js";

export { line, pdf };

export function lines(x, y, texts, step = 14) {
  return texts.map((text, index) => line(x, y - step * index, text)).join("");
}

/** Drawn a row at a time, across all the columns. */
export function rows(xs, y, cells, step = 14) {
  return cells
    .flatMap((row, index) => row.map((text, column) => line(xs[column], y - step * index, text)))
    .join("");
}

export const raised = (text) => ({ text, size: 7, rise: 4 });

/** A page that is only a picture of this content, with other commands drawn before and after it. */
export async function scanOf(content, size, { under = "", over = "" } = {}) {
  const file = project().write("original.pdf", pdf([content], { size }));
  const { image } = render(openPage(await openPdf(file), 0), 0, 200);
  return { picture: image, content: `${under} q ${size[0]} 0 0 ${size[1]} 0 0 cm /Picture Do Q ${over}` };
}
