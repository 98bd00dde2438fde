// Plain JavaScript, since the benchmarks write PDFs with it too.
import { deflateSync } from "node:zlib";

const simpleFont = (name) => `<< /Type /Font /Subtype /Type1 /BaseFont /${name} >>`;

/** None is embedded. The Chinese one names a predefined character map, and has no map to Unicode. */
const FONTS = `<<
  /Plain ${simpleFont("Helvetica /Encoding /WinAnsiEncoding")}
  /Bold ${simpleFont("Helvetica-Bold")}
  /Symbol ${simpleFont("Symbol")}
  /Signs ${simpleFont("MathematicalPi-One")}
  /Song << /Type /Font /Subtype /Type0 /BaseFont /STSong-Light /Encoding /UniGB-UCS2-H /DescendantFonts [<<
    /Type /Font /Subtype /CIDFontType0 /BaseFont /STSong-Light /DW 1000
    /CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 4 >>
    /FontDescriptor << /Type /FontDescriptor /FontName /STSong-Light /Flags 6 >> >>] >>
>>`;

/** A PDF's bytes. A page is its drawing commands, or `{ content, picture }`. */
export function pdf(pages, { size = [600, 800], trailer = "" } = {}) {
  const objects = ["<< /Type /Catalog /Pages 2 0 R >>", "", FONTS];
  const add = (object) => `${objects.push(object)} 0 R`;
  function stream(bytes, entries = "") {
    const packed = deflateSync(bytes).toString("latin1");
    return add(
      `<< ${entries} /Filter /FlateDecode /Length ${packed.length} >>\nstream\n${packed}\nendstream`,
    );
  }
  const kids = pages.map((page) => {
    const { content, picture } = typeof page === "string" ? { content: page } : page;
    const shape = `/Subtype /Image /Width ${picture?.width} /Height ${picture?.height}`;
    const image = picture && stream(picture.pixels, `${shape} /ColorSpace /DeviceGray /BitsPerComponent 8`);
    const resources = `<< /Font 3 0 R ${image ? `/XObject << /Picture ${image} >>` : ""} >>`;
    return add(
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 ${size.join(" ")}] /Resources ${resources} /Contents ${stream(content)} >>`,
    );
  });
  objects[1] = `<< /Type /Pages /Count ${kids.length} /Kids [${kids.join(" ")}] >>`;

  let file = "%PDF-1.4\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const end = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R ${trailer} >>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + table + end, "latin1");
}

/** One line, from its left end. A run is a string, or `{ text, font, size, rise, mode }`. */
export function line(x, y, ...runs) {
  const shown = runs.map((run) => {
    const {
      text,
      font = "Plain",
      size = 11,
      rise = 0,
      mode = 0,
    } = typeof run === "string" ? { text: run } : run;
    const bytes = font === "Song" ? Buffer.from(text, "utf16le").swap16() : Buffer.from(text, "latin1");
    return `/${font} ${size} Tf ${rise} Ts ${mode} Tr <${bytes.toString("hex")}> Tj`;
  });
  return `BT ${x} ${y} Td ${shown.join(" ")} ET\n`;
}
