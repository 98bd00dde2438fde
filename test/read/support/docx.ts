import { strToU8, zipSync } from "fflate";

const SCHEMAS = "http://schemas.openxmlformats.org";
const NAMESPACES = `xmlns:w="${SCHEMAS}/wordprocessingml/2006/main" xmlns:m="${SCHEMAS}/officeDocument/2006/math"`;

export function docx(body, parts = {}) {
  const xml = { document: `<w:body>${body}</w:body>`, ...parts };
  const files = Object.entries(xml).map(([name, content]) => [
    `word/${name}.xml`,
    strToU8(`<w:${name} ${NAMESPACES}>${content}</w:${name}>`),
  ]);
  return zipSync(Object.fromEntries(files));
}

export const run = (text, properties = "") =>
  `<w:r><w:rPr>${properties}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;

export const paragraph = (...parts) => `<w:p>${parts.join("")}</w:p>`;
