import * as Plot from "@observablehq/plot";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { say } from "../common/words.ts";

/** With more points than this, a running mean is drawn over them. */
const MOST_PLAIN_POINTS = 30;

interface Props {
  title: string;
  points: readonly (readonly [step: number, value: number | undefined])[];
}

export function Curve({ title, points }: Props): VNode | null {
  const holder = useRef<HTMLDivElement>(null);
  const known = points.filter(([, value]) => value !== undefined);
  useLayoutEffect(() => {
    const [x, y, stroke] = ["0", "1", "var(--accent)"];
    const k = Math.round(known.length / 10);
    const lines =
      known.length > MOST_PLAIN_POINTS
        ? [
            Plot.lineY(known, { x, y, stroke, strokeOpacity: 0.3, strokeWidth: 1 }),
            Plot.lineY(known, Plot.windowY({ k, anchor: "end" }, { x, y, stroke, strokeWidth: 2 })),
          ]
        : [Plot.lineY(known, { x, y, stroke, marker: "dot" })];
    holder.current?.replaceChildren(
      Plot.plot({
        width: 300,
        height: 170,
        marginLeft: 46,
        marginTop: 10,
        ariaLabel: title,
        style: "font-size: 11px; background: none",
        x: {
          label: say("update", "更新"),
          labelArrow: false,
          ticks: Math.max(1, Math.min(5, known.length - 1)),
          tickFormat: "d",
        },
        y: { label: null, grid: true, zero: true, ticks: 4 },
        marks: lines,
      }),
    );
  });
  if (known.length === 0) return null;
  return (
    <figure class="card">
      <figcaption>
        {title}{" "}
        <small>
          {say("last", "最后")} {known.at(-1)?.[1]?.toPrecision(2)}
        </small>
      </figcaption>
      <div ref={holder} />
    </figure>
  );
}
