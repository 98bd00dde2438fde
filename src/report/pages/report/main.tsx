import { render, type VNode } from "preact";
import type { ReportData } from "../../data.ts";
import { Frame } from "../common/frame.tsx";
import { linkTo, usePlace } from "../common/place.ts";
import { say } from "../common/words.ts";
import { CaseList } from "./case-list.tsx";
import { CasePage } from "./case-page.tsx";
import { Overview } from "./overview.tsx";
import { Trainings } from "./trainings.tsx";
import { Trees } from "./trees.tsx";
import "./report.css";

function App({ data }: { data: ReportData }): VNode {
  const place = usePlace();
  const views = [
    { name: "overview", label: say("Overview", "概览"), View: Overview, items: data.entries },
    { name: "trees", label: say("Trees", "决策树"), View: Trees, items: data.trees },
    { name: "cases", label: say("Cases", "病例"), View: place.case ? CasePage : CaseList, items: data.cases },
    { name: "training", label: say("Training", "训练"), View: Trainings, items: data.trainings },
  ].filter(({ items }) => items.length > 0);
  const current = views.find(({ name }) => name === place.view) ?? views[0];
  const tabs = views.map((view) => ({
    label: view.label,
    link: linkTo({ view: view.name, case: undefined, entry: undefined, node: undefined, page: undefined }),
    isCurrent: view === current,
  }));
  return (
    <Frame title={say("report", "报告")} tabs={tabs} page={`${current?.name} ${place.case} ${place.page}`}>
      {current && <current.View data={data} place={place} />}
    </Frame>
  );
}

async function unpacked(): Promise<ReportData> {
  const binary = atob(document.getElementById("payload")?.textContent ?? "");
  const bytes = new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

unpacked().then(
  (data) => render(<App data={data} />, document.body.appendChild(document.createElement("div"))),
  () => {
    document.body.textContent = say(
      "This report is damaged, or the browser is older than 2023.",
      "报告已损坏，或浏览器版本早于 2023 年。",
    );
  },
);
