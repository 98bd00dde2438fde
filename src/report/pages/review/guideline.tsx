import type { VNode } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { pagesOf } from "../../../guideline/pages.ts";
import { unique } from "../../../support/collections.ts";
import type { Mark } from "../../review/api.ts";
import { linkTo } from "../common/place.ts";
import { say } from "../common/words.ts";

interface Props {
  text: string;
  marks: readonly Mark[];
  selected?: string;
}

interface Piece {
  start: number;
  text: string;
  nodes: string[];
}

/** The text that models see, with each quote marked. A mark is a link to its node. */
export function Guideline({ text, marks, selected }: Props): VNode {
  const pane = useRef<HTMLElement>(null);
  const pieces = useMemo(() => piecesOf(text, marks), [text, marks]);
  useEffect(() => {
    const mark = pane.current?.querySelector<HTMLElement>("[aria-current=true]");
    if (mark) pane.current?.scrollTo({ top: mark.offsetTop - pane.current.clientHeight / 3 });
  }, [selected, pieces]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: without focus, no key could scroll it
    <article ref={pane} class="guideline card prose" aria-label={say("Guideline", "指南")} tabIndex={0}>
      {pieces.map(({ start, text, nodes }) => {
        if (nodes.length === 0) return <Plain key={start} text={text} />;
        // Where several nodes cite one sentence, each click takes the next.
        const at = nodes.indexOf(selected ?? "");
        return (
          <a key={start} href={linkTo({ node: nodes[(at + 1) % nodes.length] })} aria-current={at !== -1}>
            <mark>{text}</mark>
          </a>
        );
      })}
    </article>
  );
}

function Plain({ text }: { text: string }): VNode {
  const parts = text.split(/^(#{1,6} .*|<!-- page .*-->)$/m).map((part, index) => {
    if (index % 2 === 0) return part;
    const [page] = pagesOf(part);
    if (page === undefined) return <b key={index}>{part.replace(/^#+ /, "")}</b>;
    return (
      <small key={index} class="page">
        {say(`page ${page.number}`, `第 ${page.number} 页`)} {page.kind === "ocr" && "OCR"}
      </small>
    );
  });
  return <>{parts}</>;
}

/** The text, cut wherever a quote starts or ends. */
function piecesOf(text: string, marks: readonly Mark[]): Piece[] {
  const cuts = unique([0, ...marks.flatMap(({ start, end }) => [start, end])]).sort((a, b) => a - b);
  return cuts.map((start, index) => ({
    start,
    text: text.slice(start, cuts[index + 1]),
    nodes: unique(marks.filter((mark) => mark.start <= start && start < mark.end).map(({ node }) => node)),
  }));
}
