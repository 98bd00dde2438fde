import type { Label } from "../../audit/labels.ts";
import type { StoredRun } from "../../evaluate/stored-run.ts";
import { Journal } from "../../run/journal.ts";
import { groupBy, largest, unique } from "../../support/collections.ts";
import { InputError, present } from "../../support/errors.ts";
import { hashOf } from "../../support/hash.ts";
import { Random } from "../../support/random.ts";
import type { Answer, Labelling, Task } from "./api.ts";

/** Of each kind: more than anyone labels. */
const MOST_TASKS = 2000;

/** What some runs offer to label, and the file that takes the labels. */
export class Labels {
  readonly #journal: Journal<Label & { id?: string }>;
  readonly #tasks: Map<string, Task>;

  constructor(runs: readonly StoredRun[], file: string) {
    this.#journal = new Journal(file);
    const flows = runs.flatMap(flowsOf);
    const all = [pairTasks(flows), preferenceTasks(flows)].flatMap((tasks) =>
      // An id is a hash, so its order is a shuffle, and the same at the next sitting.
      [...new Map(tasks.map((task) => [task.id, task])).values()]
        .sort((a, b) => a.id.localeCompare(b.id))
        .slice(0, MOST_TASKS),
    );
    this.#tasks = new Map(all.map((task) => [task.id, task]));
  }

  state(): Labelling {
    const answers = this.#journal
      .read()
      .map((row) => [row.id, row.kind === "preference" ? row.preferred : row.isMatch]);
    return {
      file: this.#journal.file,
      tasks: [...this.#tasks.values()],
      answers: Object.fromEntries(answers),
    };
  }

  save({ id, answer }: Answer): void {
    const task = this.#tasks.get(id);
    if (task?.kind === "pair" && typeof answer === "boolean")
      this.#journal.append({ ...task, isMatch: answer });
    else if (task?.kind === "preference" && typeof answer === "string")
      this.#journal.append({ ...task, preferred: answer });
    else throw new InputError({ problem: "That answers no open task.", fix: "Reload the page." });
  }
}

interface JudgedFlow extends Pick<Task, "language" | "subject"> {
  case: string;
  reference: string[];
  steps: string[];
  scores: number[][];
}

function flowsOf({ cases, results }: StoredRun): JudgedFlow[] {
  const languages = new Map(cases.map(({ id, language }) => [id, language]));
  return results.flatMap(({ case: id, score, dialogue }) => {
    if (score?.pathway === undefined || score.steps.length === 0) return [];
    const { reference, scores } = score.pathway;
    const subject = dialogue ? "questions" : "steps";
    return { case: id, language: present(languages.get(id)), subject, reference, steps: score.steps, scores };
  });
}

/** Each reference step with the predicted step that scored best, as in the paper: those are what gamma decides. */
function pairTasks(flows: readonly JudgedFlow[]): Task[] {
  return flows.flatMap(({ language, subject, reference: pathway, steps, scores }) =>
    scores.flatMap((row, index): Task[] => {
      const [reference, predicted] = [present(pathway[index]), present(steps[row.indexOf(largest(row))])];
      if (reference === predicted) return [];
      return [
        {
          id: hashOf([subject, reference, predicted]),
          kind: "pair",
          subject,
          language,
          reference,
          predicted,
        },
      ];
    }),
  );
}

/** Two different flows for one case, in an order that says nothing of their models. */
function preferenceTasks(flows: readonly JudgedFlow[]): Task[] {
  const groups = groupBy(flows, (flow) => JSON.stringify([flow.case, flow.reference]));
  return [...groups].flatMap(([key, group]): Task[] => {
    const distinct = unique(group.map(({ steps }) => JSON.stringify(steps))).sort();
    if (distinct.length < 2) return [];
    const [a, b] = new Random(key).shuffled(distinct).map((steps) => JSON.parse(steps));
    const { subject, language, reference } = present(group[0]);
    return [
      { id: hashOf([reference, [a, b].sort()]), kind: "preference", subject, language, reference, a, b },
    ];
  });
}
