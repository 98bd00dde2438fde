import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Answer, Labelling, Task } from "../../review/api.ts";
import { Filter } from "../common/controls.tsx";
import { outOf, say } from "../common/words.ts";
import { Problems } from "./form.tsx";
import { call, useFetched } from "./server.ts";
import type { ViewProps } from "./view.ts";

const KINDS = { pair: say("Pairs of steps", "步骤对"), preference: say("Two replies", "两个回复") };

/** Each is on the key of its place: 1, 2 or 3. */
const ANSWERS: Readonly<Record<Task["kind"], readonly [answer: Answer["answer"], label: string][]>> = {
  pair: [
    [true, say("Yes, the same", "是，含义相同")],
    [false, say("No", "否")],
  ],
  preference: [
    ["a", say("A is closer", "A 更接近")],
    ["b", say("B is closer", "B 更接近")],
    ["tie", say("Neither", "不分上下")],
  ],
};

export function Labels({ place }: ViewProps): VNode {
  const { result, problem } = useFetched<Labelling>("labels");
  const kind = place.kind === "preference" ? "preference" : "pair";
  const [given, setGiven] = useState<Labelling["answers"]>({});
  return (
    <>
      <div class="filters">
        <Filter
          name="kind"
          label={say("Label", "标注")}
          choices={Object.entries(KINDS)}
          place={place}
          isRequired
        />
      </div>
      <Problems text={problem} />
      {result && (
        <Sitting
          key={kind}
          file={result.file}
          tasks={result.tasks.filter((task) => task.kind === kind)}
          answers={{ ...result.answers, ...given }}
          onSaved={({ id, answer }) => setGiven((earlier) => ({ ...earlier, [id]: answer }))}
        />
      )}
    </>
  );
}

function Sitting({ file, tasks, answers, onSaved }: Labelling & { onSaved(answer: Answer): void }): VNode {
  const firstOpen = tasks.findIndex(({ id }) => answers[id] === undefined);
  const [index, setIndex] = useState(firstOpen === -1 ? tasks.length : firstOpen);
  const [problem, setProblem] = useState<string>();
  const task = tasks[index];

  async function give(answer: Answer["answer"] | undefined): Promise<void> {
    if (task === undefined || answer === undefined) return;
    try {
      await call("label", { id: task.id, answer });
      onSaved({ id: task.id, answer });
      setProblem(undefined);
      setIndex(index + 1);
    } catch (error) {
      setProblem((error as Error).message);
    }
  }
  useEffect(() => {
    function onKey({ key, repeat, ctrlKey, metaKey, altKey }: KeyboardEvent): void {
      if (task && !(repeat || ctrlKey || metaKey || altKey))
        void give(ANSWERS[task.kind][Number(key) - 1]?.[0]);
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  const done = outOf(tasks.filter(({ id }) => answers[id] !== undefined).length, tasks.length);
  return (
    <div class="form sitting">
      {task ? (
        <Question {...task} />
      ) : (
        <p class="empty">
          {say(
            "There is nothing more of this kind to label. Comparing replies takes two models.",
            "没有更多此类内容可标注。比较回复需要两个模型。",
          )}
        </p>
      )}
      <Problems text={problem} />
      <div class="actions">
        {task &&
          ANSWERS[task.kind].map(([answer, label], place) => (
            <button
              key={label}
              type="button"
              aria-pressed={answers[task.id] === answer}
              onClick={() => give(answer)}
            >
              <kbd>{place + 1}</kbd> {label}
            </button>
          ))}
        <button type="button" class="quiet" disabled={index === 0} onClick={() => setIndex(index - 1)}>
          ← {say("Back", "上一条")}
        </button>
        <button type="button" class="quiet" disabled={!task} onClick={() => setIndex(index + 1)}>
          {say("Skip", "跳过")} →
        </button>
      </div>
      <p class="soft" role="status">
        {say(`${done} labelled, in ${file}`, `已标注 ${done}，保存在 ${file}`)}
      </p>
    </div>
  );
}

function Question(task: Task): VNode {
  const guideline = say("The guideline", "指南");
  const columns: [string, string[]][] =
    task.kind === "pair"
      ? [
          [guideline, [task.reference]],
          [say("A model", "某个模型"), [task.predicted]],
        ]
      : [
          [guideline, task.reference],
          ["A", task.a],
          ["B", task.b],
        ];
  return (
    <div aria-live="polite">
      <h2>
        {task.kind === "pair"
          ? say(
              "Does the model's step make the same point as the guideline's?",
              "模型的步骤与指南的步骤含义相同吗？",
            )
          : say("Which reply follows the guideline's steps more closely?", "哪个回复更贴近指南的步骤？")}
      </h2>
      <div class="columns" lang={task.language}>
        {columns.map(([title, steps]) => (
          <div key={title} class="card">
            <h3 class="soft">{title}</h3>
            {steps.map((step, index) => (
              <p key={index}>{task.kind === "pair" ? step : `${index + 1}. ${step}`}</p>
            ))}
          </div>
        ))}
      </div>
    </div>
  );
}
