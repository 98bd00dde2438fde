import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { init, type WrappedPdfiumModule } from "@embedpdf/pdfium";
import { damaged, InputError } from "../../support/errors.ts";
import { LIMITS, MEGABYTE, overLimit } from "../../support/limits.ts";
import { hasBrokenStream, isCutShort } from "./damage.ts";
import type { Box } from "./geometry.ts";

/** PDFium, compiled to WebAssembly with its character maps. It can reach neither files nor the network. */
type Pdfium = WrappedPdfiumModule & {
  pdfium: { HEAPU8: Uint8Array; HEAPF32: Float32Array; HEAPF64: Float64Array };
};

export interface Pdf {
  api: Pdfium;
  document: number;
  pageCount: number;
  /** Memory for the results of calls. */
  scratch: number;
}

/** Clockwise quarter turns of the page. */
export type Turn = number;

export interface PdfPage extends Pdf {
  handle: number;
  /** The turn at which a viewer shows it. */
  turn: Turn;
  sizeAt(turn: Turn): Box;
  /** From the PDF's own coordinates to ours. */
  pointAt(turn: Turn, x: number, y: number): [x: number, y: number];
}

export const SCRATCH_BYTES = 256;
const CALLED_FOR_EACH_GLYPH = [
  "FPDFText_GetLooseCharBox",
  "FPDFText_GetCharOrigin",
  "FPDFText_GetMatrix",
  "FPDFPathSegment_GetPoint",
] as const;
const ENCRYPTION_ERRORS = [4, 5];

/** Node has this global, but its types come only with the DOM's. */
declare const WebAssembly: {
  compile(bytes: Uint8Array): Promise<object>;
  Instance: new (module: object, imports: object) => { exports: object };
};
type Imports = { env: { emscripten_resize_heap(bytes: number): boolean } };
let compiled: Promise<object> | undefined;

/** Each file gets an instance of its own, so that a damaged one cannot harm the next, and its memory goes
 *  with it. */
async function startPdfium(file: string): Promise<Pdfium> {
  compiled ??= WebAssembly.compile(
    readFileSync(createRequire(import.meta.url).resolve("@embedpdf/pdfium/pdfium.wasm")),
  );
  const module = await compiled;
  const overrides = {
    // By default this is the command's own path, and PDFium aborts if that has a character past Latin-1.
    thisProgram: "guidepath",
    print() {},
    printErr() {},
    instantiateWasm(imports: Imports, receive: (instance: object) => void) {
      const grow = imports.env.emscripten_resize_heap;
      imports.env.emscripten_resize_heap = (bytes) => {
        if (bytes >>> 0 <= LIMITS.pdfMemoryMegabytes * MEGABYTE) return grow(bytes);
        throw overLimit(file, "Its content unpacks to too much", `${LIMITS.pdfMemoryMegabytes} MB`);
      };
      const instance = new WebAssembly.Instance(module, imports);
      receive(instance);
      return instance.exports;
    },
  };
  const api = (await init(overrides)) as Pdfium;
  api.PDFiumExt_Init();
  // The package's wrappers of these look the function up at each call, which doubles the time of a read.
  for (const name of CALLED_FOR_EACH_GLYPH) Reflect.set(api, name, Reflect.get(api.pdfium.wasmExports, name));
  return api;
}

export async function openPdf(file: string): Promise<Pdf & { isFlawed: boolean }> {
  const api = await startPdfium(file);
  const bytes = readFileSync(file);
  if (isCutShort(bytes)) throw damaged(file, "a PDF");
  const address = api.pdfium.wasmExports.malloc(bytes.length);
  api.pdfium.HEAPU8.set(bytes, address);
  const document = api.FPDF_LoadMemDocument(address, bytes.length, "");
  if (document === 0) {
    if (!ENCRYPTION_ERRORS.includes(api.FPDF_GetLastError())) throw damaged(file, "a PDF");
    throw new InputError({
      file,
      problem: "The PDF is encrypted, and needs a password.",
      fix: "Open it with the password, and save a copy without one.",
    });
  }
  const pageCount = api.FPDF_GetPageCount(document);
  if (pageCount > LIMITS.pages) throw overLimit(file, `The PDF has ${pageCount} pages`, `${LIMITS.pages}`);
  const isFlawed = api.FPDF_GetSecurityHandlerRevision(document) === -1 && hasBrokenStream(bytes);
  return { api, document, pageCount, isFlawed, scratch: api.pdfium.wasmExports.malloc(SCRATCH_BYTES) };
}

/** The floats that the last call wrote to the scratch memory. */
export function floatAt({ api, scratch }: Pdf, index: number): number {
  return api.pdfium.HEAPF32[scratch / 4 + index] ?? 0;
}

/** Gives nothing if the page is damaged. */
export function openPage(pdf: Pdf, index: number): PdfPage | undefined {
  const handle = pdf.api.FPDF_LoadPage(pdf.document, index);
  if (handle === 0) return undefined;
  pdf.api.FPDF_GetPageBoundingBox(handle, pdf.scratch);
  const [left, top, right, bottom] = [floatAt(pdf, 0), floatAt(pdf, 1), floatAt(pdf, 2), floatAt(pdf, 3)];
  const [width, height] = [right - left, top - bottom];
  return {
    ...pdf,
    handle,
    turn: pdf.api.FPDFPage_GetRotation(handle),
    sizeAt: (turn) => ({
      left: 0,
      top: 0,
      right: turn % 2 ? height : width,
      bottom: turn % 2 ? width : height,
    }),
    pointAt(turn, x, y) {
      if (turn === 0) return [x - left, top - y];
      if (turn === 1) return [y - bottom, x - left];
      return turn === 2 ? [right - x, y - bottom] : [top - y, right - x];
    },
  };
}

export function boxAt(page: PdfPage, turn: Turn, x0: number, y0: number, x1: number, y1: number): Box {
  const [[a, b], [c, d]] = [page.pointAt(turn, x0, y0), page.pointAt(turn, x1, y1)];
  return { left: Math.min(a, c), top: Math.min(b, d), right: Math.max(a, c), bottom: Math.max(b, d) };
}
