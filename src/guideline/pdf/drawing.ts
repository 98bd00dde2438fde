import { type Box, boxAround, type Drawing, heightOf, widthOf } from "./geometry.ts";
import { boxAt, floatAt, type PdfPage, type Turn } from "./pdfium.ts";

export interface Graphics extends Drawing {
  pictures: Box[];
  /** PDFium's handles of the text objects. */
  texts: number[];
  /** Shapes with many curves, which may be letters that were turned into outlines. */
  outlines: number;
}

type Matrix = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

const OBJECT = { text: 1, path: 2, image: 3, form: 5 };
const SEGMENT = { line: 0, curve: 1, move: 2 };
const THICKEST_RULE = 2.5;
/** Past this the drawing is artwork, and holds no table. */
const MOST_RULES = 5000;

/** The rules, boxes and pictures of a page. */
export function graphicsOf(page: PdfPage, turn: Turn): Graphics {
  const { api, scratch } = page;
  const graphics: Graphics = {
    horizontals: [],
    verticals: [],
    shapes: [],
    pictures: [],
    texts: [],
    outlines: 0,
  };

  function visit(object: number, outer: Matrix): void {
    const type = api.FPDFPageObj_GetType(object);
    if (type === OBJECT.text) {
      graphics.texts.push(object);
      return;
    }
    api.FPDFPageObj_GetMatrix(object, scratch);
    const matrix = product(
      [
        floatAt(page, 0),
        floatAt(page, 1),
        floatAt(page, 2),
        floatAt(page, 3),
        floatAt(page, 4),
        floatAt(page, 5),
      ],
      outer,
    );
    if (type === OBJECT.form) {
      const count = api.FPDFFormObj_CountObjects(object);
      for (let index = 0; index < count; index++) visit(api.FPDFFormObj_GetObject(object, index), matrix);
      return;
    }

    if (type === OBJECT.image)
      graphics.pictures.push(boxAt(page, turn, ...applied(matrix, 0, 0), ...applied(matrix, 1, 1)));
    if (type === OBJECT.path) addPath(object, matrix);
  }

  function addPath(path: number, matrix: Matrix): void {
    api.FPDFPath_GetDrawMode(path, scratch, scratch + 4);
    const isStroked = api.pdfium.HEAPU8[scratch + 4] !== 0;
    api.FPDFPageObj_GetFillColor(path, scratch, scratch + 4, scratch + 8, scratch + 12);
    // Layout programs paint white behind each column of text.
    const isUnseen = !isStroked && [0, 4, 8].every((offset) => api.pdfium.HEAPU8[scratch + offset] === 255);
    const shapeCount = graphics.shapes.length;
    const count = api.FPDFPath_CountSegments(path);
    let [points, curves]: [Box[], number] = [[], 0];
    for (let index = 0; index < count; index++) {
      const segment = api.FPDFPath_GetPathSegment(path, index);
      const kind = api.FPDFPathSegment_GetType(segment);
      api.FPDFPathSegment_GetPoint(segment, scratch, scratch + 4);
      const [x, y] = page.pointAt(turn, ...applied(matrix, floatAt(page, 0), floatAt(page, 1)));
      const [point, previous] = [{ left: x, right: x, top: y, bottom: y }, points.at(-1)];
      if (kind === SEGMENT.move) {
        addFigure(points, isStroked, curves);
        [points, curves] = [[], 0];
      } else if (kind === SEGMENT.curve) curves++;
      else if (isStroked && previous !== undefined) addRule(boxAround([previous, point]));
      points.push(point);
    }
    addFigure(points, isStroked, curves);
    if (isUnseen) graphics.shapes.length = shapeCount;
  }

  function addFigure(points: readonly Box[], isStroked: boolean, curves: number): void {
    if (points.length < 4) return;
    const box = boxAround(points);
    if (widthOf(box) > 15 && heightOf(box) > 8 && points.length <= 20) graphics.shapes.push(box);
    else if (!isStroked && curves === 0) addRule(box);
    else if (!isStroked && curves > 12 && heightOf(box) < 40) graphics.outlines++;
  }

  function addRule(box: Box): void {
    if (heightOf(box) <= THICKEST_RULE && widthOf(box) > THICKEST_RULE) graphics.horizontals.push(box);
    if (widthOf(box) <= THICKEST_RULE && heightOf(box) > THICKEST_RULE) graphics.verticals.push(box);
  }

  const count = api.FPDFPage_CountObjects(page.handle);
  for (let index = 0; index < count; index++)
    visit(api.FPDFPage_GetObject(page.handle, index), [1, 0, 0, 1, 0, 0]);
  const isArtwork =
    graphics.horizontals.length + graphics.verticals.length + graphics.shapes.length > MOST_RULES;
  if (isArtwork) return { ...graphics, horizontals: [], verticals: [], shapes: [] };
  return {
    ...graphics,
    horizontals: merged(graphics.horizontals, "top", "left", "right"),
    verticals: merged(graphics.verticals, "left", "top", "bottom"),
  };
}

/** Tables are drawn a cell's edge at a time. This joins the pieces of each rule. */
function merged(pieces: readonly Box[], across: keyof Box, start: keyof Box, end: keyof Box): Box[] {
  const lanes: Box[][] = [];
  for (const piece of pieces.toSorted((a, b) => a[across] - b[across])) {
    if (piece[across] - (lanes.at(-1)?.[0]?.[across] ?? -Infinity) > 1.5) lanes.push([]);
    lanes.at(-1)?.push(piece);
  }
  return lanes.flatMap((lane) => {
    const rules: Box[] = [];
    for (const piece of lane.sort((a, b) => a[start] - b[start])) {
      const last = rules.at(-1);
      if (last !== undefined && piece[start] <= last[end] + THICKEST_RULE)
        last[end] = Math.max(last[end], piece[end]);
      else rules.push({ ...piece });
    }
    return rules;
  });
}

function applied([a, b, c, d, e, f]: Matrix, x: number, y: number): [number, number] {
  return [a * x + c * y + e, b * x + d * y + f];
}

function product([a, b, c, d, e, f]: Matrix, outer: Matrix): Matrix {
  const [p, q, r, s] = outer;
  return [a * p + b * r, a * q + b * s, c * p + d * r, c * q + d * s, ...applied(outer, e, f)];
}
