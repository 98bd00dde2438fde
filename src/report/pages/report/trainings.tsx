import type { VNode } from "preact";
import { groupBy } from "../../../support/collections.ts";
import type { StepRecord, ValidationRecord } from "../../../train/log.ts";
import type { Entry, ShownTraining } from "../../data.ts";
import { type Choices, Filter, Tag } from "../common/controls.tsx";
import type { Place } from "../common/place.ts";
import { say } from "../common/words.ts";
import { Curve } from "./curve.tsx";
import { METRICS } from "./meanings.ts";
import { figure, ScoreTable } from "./scores.tsx";
import type { ViewProps } from "./view.ts";

const STEP_CURVES = {
  loss: say("Loss", "损失"),
  reward: say("Reward", "奖励"),
  accuracy: say("Rollouts with the right answer", "答案正确的采样比例"),
  processReward: say("Process reward", "过程奖励"),
  kl: say("KL from the first stage", "相对第一阶段的 KL"),
  controllerLoss: say("Controller loss", "控制器损失"),
  equalShare: say("Groups with equal rewards", "奖励全部相同的组"),
} satisfies Partial<Record<keyof StepRecord, string>>;
const VALIDATED = ["accuracy", "faithful", "pccDtw"] as const;

export function Trainings({ data, place }: ViewProps): VNode | null {
  const training = data.trainings[Number(place.training ?? 0)];
  if (training === undefined) return null;
  const { name, model, isFinished, steps, validations, settings } = training;
  const choices: Choices = data.trainings.map((one, index) => [index, one.name]);
  return (
    <>
      <div class="filters">
        <Filter
          name="training"
          label={say("Run", "运行")}
          choices={choices}
          place={place}
          isRequired
          clears={["sample"]}
        />
      </div>
      <h2>
        {name} <small>{model}</small> {!isFinished && <Tag tone="warn">{say("Incomplete", "未完成")}</Tag>}
      </h2>
      <h3>{say("Before and after", "训练前后")}</h3>
      <BeforeAndAfter training={training} entries={data.entries} />
      {[...groupBy(steps, ({ stage }) => stage)].map(([stage, records]) => (
        <Stage
          key={`${name} ${stage}`}
          steps={records}
          validations={validations.filter((one) => one.stage === stage)}
        />
      ))}
      <Samples steps={steps.filter(({ sample }) => sample)} place={place} />
      <h2>{say("Settings", "设置")}</h2>
      <ul class="settings soft">
        {Object.entries(settings).map(([setting, value]) => (
          <li key={setting}>
            {setting}: <b>{String(value)}</b>
          </li>
        ))}
      </ul>
    </>
  );
}

function Stage({ steps, validations }: { steps: StepRecord[]; validations: ValidationRecord[] }): VNode {
  const fields = Object.keys(STEP_CURVES) as (keyof typeof STEP_CURVES)[];
  return (
    <>
      <h3>
        {steps[0]?.stage} <small>{say(`${steps.length} updates`, `${steps.length} 次更新`)}</small>
      </h3>
      <div class="curves">
        {fields.map((field) => (
          <Curve key={field} title={STEP_CURVES[field]} points={steps.map((one) => [one.step, one[field]])} />
        ))}
        {VALIDATED.map((name) => (
          <Curve
            key={`validation ${name}`}
            title={say("Validation: ", "验证：") + METRICS[name][0]}
            points={validations.map((one) => [one.step, one[name]])}
          />
        ))}
      </div>
    </>
  );
}

function Samples({ steps, place }: { steps: readonly StepRecord[]; place: Place }): VNode | null {
  const { sample } = steps[Number(place.sample ?? 0)] ?? {};
  if (sample === undefined) return null;
  const choices: Choices = steps.map(({ stage, step }, index) => [index, `${stage} ${step}`]);
  return (
    <>
      <h2>
        {say("Sample rollouts", "采样示例")} <small>{sample.id}</small>
      </h2>
      <div class="filters">
        <Filter name="sample" label={say("Update", "更新")} choices={choices} place={place} isRequired />
      </div>
      <div class="curves">
        {sample.rollouts
          .toSorted((a, b) => b.reward - a.reward)
          .map(({ text, reward }, index) => (
            <div key={index} class="card">
              <h3>
                {STEP_CURVES.reward} {figure(reward)}
              </h3>
              <pre>{text}</pre>
            </div>
          ))}
      </div>
    </>
  );
}

function BeforeAndAfter({
  training,
  entries,
}: {
  training: ShownTraining;
  entries: readonly Entry[];
}): VNode {
  if (training.entries.length > 0)
    return <ScoreTable entries={training.entries.flatMap((index) => entries[index] ?? [])} />;
  const [first, last] = [training.validations[0], training.validations.at(-1)];
  return (
    <>
      {first && last && first !== last && (
        <table>
          <thead>
            <tr>
              <th>{say(`On ${last.cases} validation cases`, `${last.cases} 个验证病例`)}</th>
              <th>
                {say(`${first.stage}, after ${first.step} updates`, `${first.stage}，${first.step} 次更新后`)}
              </th>
              <th>
                {say(`${last.stage}, after ${last.step} updates`, `${last.stage}，${last.step} 次更新后`)}
              </th>
            </tr>
          </thead>
          <tbody>
            {VALIDATED.filter((name) => last[name] !== undefined).map((name) => (
              <tr key={name}>
                <th scope="row">{METRICS[name][0]}</th>
                <td>{figure(first[name] ?? 0)}</td>
                <td>{figure(last[name] ?? 0)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <p class="soft">
        {say(
          "For scores on test cases, evaluate the base model and this run, and give both runs to guidepath report.",
          "如需测试集得分，请评估基础模型和本次运行，再把两次运行一起交给 guidepath report。",
        )}
      </p>
    </>
  );
}
