// One invented guideline, in each kind of file that `read` takes.
import { strToU8, zipSync } from "fflate";
import { openPage, openPdf } from "../../dist/guideline/pdf/pdfium.js";
import { render } from "../../dist/guideline/pdf/render.js";
import { chunks } from "../../dist/support/collections.js";
import { line, pdf } from "../../test/read/support/pdf-file.js";
import { times } from "./clinic.js";

const LINE = { en: /\S.{0,95}(?= |$)/g, zh: /.{1,44}/g };
const LINES_ON_A_PAGE = 48;

/** A page has about three decisions. Each is its title, and then its paragraphs. */
function sectionsOf(clinic, pages) {
  return times(3 * pages, () => clinic.decision(6)).map(({ tree, paragraphs }) => [
    tree.title,
    ...paragraphs,
  ]);
}

function tagged(sections, heading, paragraph) {
  return sections.flatMap(([title, ...rest]) => [heading(title), ...rest.map(paragraph)]).join("\n");
}

function linesOf({ language }, sections) {
  return sections.flat().flatMap((text) => [...text.match(LINE[language]), ""]);
}

function drawn({ language }, lines, top) {
  const font = language === "zh" ? "Song" : "Plain";
  // The Chinese font's Latin letters are as wide as its characters.
  return lines.map((text, row) => line(40, top - 14 * row, { text, font })).join("");
}

const markdown = (clinic, pages) =>
  tagged(
    sectionsOf(clinic, pages),
    (text) => `## ${text}\n`,
    (text) => `${text}\n`,
  );

export const DOCUMENTS = {
  md: markdown,
  txt: (clinic, pages) => linesOf(clinic, sectionsOf(clinic, pages)).join("\n"),
  html: (clinic, pages) =>
    `<!doctype html><meta charset="utf-8">${tagged(
      sectionsOf(clinic, pages),
      (text) => `<h2>${text}</h2>`,
      (text) => `<p>${text}</p>`,
    )}`,
  docx(clinic, pages) {
    const paragraph = (text) => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`;
    const body = tagged(sectionsOf(clinic, pages), paragraph, paragraph);
    const namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
    const xml = `<w:document xmlns:w="${namespace}"><w:body>${body}</w:body></w:document>`;
    return zipSync({ "word/document.xml": strToU8(xml) });
  },
  pdf: (clinic, pages) =>
    pdf(
      chunks(linesOf(clinic, sectionsOf(clinic, 2 * pages)), LINES_ON_A_PAGE)
        .slice(0, pages)
        .map((lines) => drawn(clinic, lines, 740)),
    ),
};

/** One page that is only a picture, and as tall as its lines. */
export async function scan(clinic, count, write) {
  const size = [600, 14 * count + 30];
  const lines = clinic.prose(3 * count).match(LINE[clinic.language]);
  const original = write("original.pdf", pdf([drawn(clinic, lines.slice(0, count), size[1] - 24)], { size }));
  const { image } = render(openPage(await openPdf(original), 0), 0, 200);
  return pdf([{ picture: image, content: `${size[0]} 0 0 ${size[1]} 0 0 cm /Picture Do` }], { size });
}
