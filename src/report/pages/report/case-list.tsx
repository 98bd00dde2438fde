import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { Paged } from "../common/controls.tsx";
import { linkTo } from "../common/place.ts";
import { count, say } from "../common/words.ts";
import { DeviationTags, Filters, linkToRow, rowsAt, Verdict } from "./selection.tsx";
import type { ViewProps } from "./view.ts";

export function CaseList({ data, place }: ViewProps): VNode {
  const rows = useMemo(() => rowsAt(data, place), [data, place]);
  const node = data.trees[Number(place.tree ?? 0)]?.nodes.find(({ id }) => id === place.node);
  return (
    <>
      <Filters data={data} place={place} />
      <p class="soft" role="status">
        {say(
          `${count(rows.length)} ${rows.length === 1 ? "result" : "results"}`,
          `${count(rows.length)} 条结果`,
        )}
        {node && (
          <>
            {say(` that went wrong at “${node.text}” `, `，均在“${node.text}”处出错 `)}
            <a href={linkTo({ node: undefined })}>{say("Show all", "显示全部")}</a>
          </>
        )}
      </p>
      <Paged items={rows} place={place}>
        {(shown) => (
          <ul class="results">
            {shown.map((row) => (
              <li key={`${row.index} ${row.result.entry}`}>
                <div>
                  <a href={linkToRow(row)}>{row.clinicalCase.id}</a>
                  {data.entries.length > 1 && <div class="soft">{data.entries[row.result.entry]?.label}</div>}
                </div>
                <div class="excerpt" lang={row.clinicalCase.language}>
                  {row.clinicalCase.vignette}
                </div>
                <div>
                  <Verdict {...row.result} />
                  <DeviationTags {...row.result} />
                </div>
              </li>
            ))}
          </ul>
        )}
      </Paged>
    </>
  );
}
