import { render, type VNode } from "preact";
import { useState } from "preact/hooks";
import type { CaseQuery, Overview, ReviewedCase } from "../../review/api.ts";
import { Frame } from "../common/frame.tsx";
import { linkTo, usePlace } from "../common/place.ts";
import { say } from "../common/words.ts";
import { Cases } from "./cases.tsx";
import { Problems } from "./form.tsx";
import { Labels } from "./labels.tsx";
import { call, useFetched } from "./server.ts";
import { Trees } from "./trees.tsx";
import "./review.css";

function App(): VNode {
  const place = usePlace();
  const { result: first, problem } = useFetched<Overview>("overview");
  const [changed, setChanged] = useState(new Map<string, ReviewedCase>());
  const overview = first && { ...first, cases: first.cases.map((one) => changed.get(one.id) ?? one) };
  async function refresh(query: CaseQuery): Promise<void> {
    const cases = await call<ReviewedCase[]>(`cases?${new URLSearchParams(query)}`);
    setChanged((earlier) => new Map([...earlier, ...cases.map((one) => [one.id, one] as const)]));
  }
  const views = [
    { name: "trees", label: say("Trees", "决策树"), View: Trees, isShown: overview?.trees.length },
    { name: "cases", label: say("Cases", "病例"), View: Cases, isShown: overview },
    {
      name: "labels",
      label: say("Label for the judge", "为评判器标注"),
      View: Labels,
      isShown: overview?.canLabel,
    },
  ].filter(({ isShown }) => isShown);
  const current = views.find(({ name }) => name === place.view) ?? views[0];
  const tabs = views.map((view) => ({
    label: view.label,
    link: linkTo({ view: view.name, page: undefined }),
    isCurrent: view === current,
  }));
  return (
    <Frame
      title={`${say("review", "审核")} · ${overview?.name ?? ""}`}
      tabs={tabs}
      page={`${current?.name} ${place.page}`}
    >
      <Problems text={problem} />
      {overview && current && <current.View overview={overview} place={place} refresh={refresh} />}
    </Frame>
  );
}

render(<App />, document.body.appendChild(document.createElement("div")));
