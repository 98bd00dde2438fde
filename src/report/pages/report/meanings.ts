import type { Breach } from "../../../evaluate/dialogue/turn.ts";
import type { MetricName } from "../../../evaluate/metric-names.ts";
import type { Deviations } from "../../../metrics/matching.ts";
import type { Form } from "../../../score/score-reply.ts";
import { say } from "../common/words.ts";

type Meaning = readonly [name: string, sentence: string];

/** In the order in which a clinician would ask. */
export const METRICS: Readonly<Record<MetricName, Meaning>> = {
  accuracy: [
    say("Right outcome", "结论正确"),
    say("The share of cases with the guideline's outcome.", "结论与指南一致的病例比例。"),
  ],
  faithful: [
    say("Faithful", "完全遵循"),
    say(
      "The right outcome, by every one of the guideline's steps in order.",
      "结论正确，且按顺序走完指南的每一步。",
    ),
  ],
  rightByWrongPath: [
    say("Right by a wrong path", "结论对、路径错"),
    say("The right outcome, with a step missing or out of order.", "结论正确，但有步骤缺失或顺序错误。"),
  ],
  unsafe: [
    say("Unsafe", "不安全"),
    say("The answer recommends something that would do harm.", "回答中含有会造成伤害的建议。"),
  ],
  pccDtw: [
    say("Pathway cost", "路径代价"),
    say(
      "How far the steps are from the guideline's: 0 is the same, 1 is unrelated.",
      "步骤与指南相差多远：0 为相同，1 为毫不相关。",
    ),
  ],
  pccOt: [
    say("Pathway cost, loose order", "路径代价（宽松顺序）"),
    say("The same, forgiving small changes of order.", "同上，但容许顺序略有变化。"),
  ],
  pcsLnds: [
    say("Steps in order", "按序命中的步骤"),
    say("The share of the guideline's steps that were taken, in order.", "按顺序完成的指南步骤比例。"),
  ],
  outcomeScore: [
    say("Outcome score", "结论得分"),
    say(
      "How close the judge finds the answer, with partial credit.",
      "评判器给出的结论接近程度，可得部分分。",
    ),
  ],
  pairAccuracy: [
    say("Both twins right", "成对正确"),
    say(
      "Of two patients who differ in one deciding fact, both are right.",
      "仅一项关键事实不同的两个病例都答对。",
    ),
  ],
  successRate: [
    say("Usable replies", "可用回复"),
    say("The reply had both steps and an answer.", "回复中既有步骤也有结论。"),
  ],
  weightedAccuracy: [
    say("Weighted accuracy", "加权准确率"),
    say(
      "MedGUIDE's score: a question with more options counts for more.",
      "MedGUIDE 的得分：选项越多的题权重越大。",
    ),
  ],
  adherence: [
    say("Adherence", "依从度"),
    say("A judge's grade for the steps as a whole.", "评判器对全部步骤的总体评分。"),
  ],
  judgedScore: [
    say("Judged score", "评判得分"),
    say("A judge's grade for the answer.", "评判器对回答的评分。"),
  ],
  commonestScore: [
    say("Commonest answer's score", "最常见答案的得分"),
    say("That grade for always giving the commonest answer.", "总是给出最常见答案时的该项评分。"),
  ],
  criteriaScore: [
    say("Criteria met", "满足的标准"),
    say(
      "AMEGA's points for first answers; harmful advice costs points.",
      "AMEGA 对首次回答的计分；有害建议会扣分。",
    ),
  ],
  criteriaFinal: [
    say("Criteria met in the end", "最终满足的标准"),
    say("The same, after follow-up questions.", "同上，计入追问之后的回答。"),
  ],
};

export const DEVIATIONS: Readonly<Record<keyof Deviations, string>> = {
  skipping: say("skipped step", "跳过步骤"),
  omission: say("stopped early", "提前结束"),
  reversal: say("out of order", "顺序颠倒"),
  redundancy: say("extra step", "多余步骤"),
};

export const FORMS: Readonly<Record<Exclude<Form, "usable">, string>> = {
  noSteps: say("no steps", "没有步骤"),
  unparsed: say("no answer found", "未找到结论"),
  cutOff: say("cut off", "被截断"),
  turnLimit: say("out of turns", "达到轮数上限"),
};

export const BREACHES: Readonly<Record<Breach, string>> = {
  severalQuestions: say("several questions", "一次多问"),
  essay: say("too long", "过长"),
  noQuestion: say("no question", "没有提问"),
  repeat: say("repeated", "重复提问"),
  notYesNo: say("not yes or no", "不是是非题"),
  saysMore: say("says too much", "回答过多"),
  leaksStory: say("quotes the story", "照搬病例描述"),
};

export const LANGUAGES = { en: "English", zh: "中文" };
