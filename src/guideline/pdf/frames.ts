import {
  areaOf,
  type Box,
  bandsOf,
  boxAround,
  grown,
  holdsMiddleOf,
  overlapX,
  overlapY,
  type Span,
  widthOf,
} from "./geometry.ts";

const SLACK = 2.5;

/** The shapes that set text apart, as a side box or a step of a flowchart does, smallest first. The shading
 *  of a table's rows and cells does not. `outlines` are ruled on four sides. */
export function framesOf(shapes: readonly Box[], outlines: readonly Box[], spans: readonly Span[]): Box[] {
  const holders = [...shapes, ...outlines]
    .map((box) => ({ box, held: spans.filter((span) => holdsMiddleOf(box, span)) }))
    .filter(
      ({ box, held }) =>
        held.length > 0 &&
        held.every((span) => overlapX(grown(box, span.size), span) >= widthOf(span) - 0.01),
    )
    .map(({ box, held }) => ({
      box,
      held,
      hasCells: bandsOf(held).some((band) =>
        band.some((span) => band.some((other) => other.left - span.right > span.size)),
      ),
    }));
  const isNear = (a: number, b: number) => Math.abs(a - b) < SLACK;
  const isCell = (box: Box) =>
    holders.some(
      ({ box: other }) =>
        isNear(box.top, other.top) && isNear(box.bottom, other.bottom) && isNear(overlapX(box, other), 0),
    );
  const isStripe = (box: Box) => {
    const stack = holders.filter(
      ({ box: other }) => isNear(box.left, other.left) && isNear(box.right, other.right),
    );
    const isStacked = stack.some(({ box: other }) => overlapY(box, other) < SLACK);
    return stack.some(({ held, hasCells }) => hasCells && bandsOf(held).length <= (isStacked ? 8 : 2));
  };
  // Word shades a cell once as a whole, and again line by line.
  const shading = holders.map(({ box }) => box).filter((box) => isCell(box) || isStripe(box));
  // An edge that runs between two lines of a paragraph belongs to a highlight, or to hidden artwork.
  const isHighlight = ({ held }: (typeof holders)[number]) => {
    const text = boxAround(held);
    const isNext = (span: Span) =>
      overlapX(text, span) > 0 && overlapY(text, span) > -0.75 * span.size && span.font === held[0]?.font;
    return spans.some((span) => isNext(span) && !held.includes(span));
  };
  const isShading = ({ box, held }: (typeof holders)[number]) =>
    !(outlines.includes(box) && bandsOf(held).length > 2) &&
    shading.some((other) => areaOf(box) <= areaOf(other) + 1 && holdsMiddleOf(other, box));
  return holders
    .filter((holder) => holder.held.length < spans.length && !isHighlight(holder) && !isShading(holder))
    .map(({ box }) => box)
    .sort((a, b) => areaOf(a) - areaOf(b));
}
