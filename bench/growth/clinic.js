// Invented findings, trees and cases, in English and Chinese. They have the shape of clinical text, and no sense.
import { Random } from "../../dist/support/random.js";

const list = (text) => text.split(/, |、/);

const WORDS = {
  en: {
    kinds: list("resting, peak, morning, evening, upright, postoperative"),
    sites: list(
      "renal, hepatic, cardiac, thyroid, gastric, splenic, retinal, spinal, aortic, biliary, pleural, pelvic, femoral, adrenal, cerebral, ovarian",
    ),
    measures: list(
      "pressure, flow, width, volume, uptake, stiffness, density, clearance, output, depth, mass",
    ),
    signs: list(
      "swelling, tenderness, bleeding, scarring, pain, infection, narrowing, weakness, calcification",
    ),
    orders: list("Start, Stop, Double, Halve, Review, Offer, Defer, Repeat"),
    drugs: list(
      "aspirin, insulin, heparin, morphine, digoxin, warfarin, oxygen, saline, lithium, iron, zinc",
    ),
    label: (...words) => words.join(" "),
    ask: ({ label, limit }) => (limit ? `Is ${label} ${limit} mm or higher?` : `Is there ${label}?`),
    yes: ({ label, limit }) => (limit ? `The ${label} is ${limit} mm or higher` : `There is ${label}`),
    no: ({ label, limit }) => (limit ? `The ${label} is below ${limit} mm` : `There is no ${label}`),
    outcome: (order, drug, site) => `${order} ${drug} and tell the ${site} team`,
    rule: (condition, outcome) =>
      `${condition} in some adults, and then one should ${outcome.toLowerCase()}.`,
    title: (site, drug, serial) => `Adults on the ${site} ward who take ${drug}, part ${serial}`,
    told: (label, value) => `The chart gives ${label} as [${value}].`,
    measured: (label, value, day) => `On day ${day} we measured the ${label} at ${value} mm`,
    seen: (label, isThere, day) => `Day ${day}: ${label} ${isThere ? "was found" : "is absent"}`,
    aside: (label) => `Earlier notes from the referring clinic mention ${label}, but give no date. `,
  },
  zh: {
    kinds: list("静息、峰值、晨间、夜间、立位、术后"),
    sites: list(
      "肾脏、肝脏、心脏、甲状腺、胃部、脾脏、视网膜、脊柱、主动脉、胆道、胸膜、盆腔、股骨、肾上腺、颅内、卵巢",
    ),
    measures: list("压力、流量、宽度、容积、摄取量、硬度、密度、清除率、排出量、深度、质量"),
    signs: list("肿胀、压痛、出血、瘢痕、疼痛、感染、狭窄、乏力、钙化"),
    orders: list("开始、停用、加倍、减半、复核、给予、推迟、重复"),
    drugs: list("阿司匹林、胰岛素、肝素、吗啡、地高辛、华法林、氧气、盐水、锂剂、铁剂、锌剂"),
    label: (...words) => words.join(""),
    ask: ({ label, limit }) => (limit ? `${label}是否≥${limit} mm？` : `是否有${label}？`),
    yes: ({ label, limit }) => (limit ? `${label}≥${limit} mm` : `有${label}`),
    no: ({ label, limit }) => (limit ? `${label}<${limit} mm` : `无${label}`),
    outcome: (order, drug, site) => `${order}${drug}并通知${site}专科`,
    rule: (condition, outcome) => `成人如${condition}，则建议${outcome}。`,
    title: (site, drug, serial) => `${site}病区使用${drug}的成人（第${serial}部分）`,
    told: (label, value) => `病历记载本次就诊时的${label}为[${value}]。`,
    measured: (label, value, day) => `第${day}天测得患者${label}为${value} mm`,
    seen: (label, isThere, day) => `第${day}天查体${isThere ? "可见" : "未见"}${label}`,
    aside: (label) => `转诊单位的既往记录提到${label}，但没有注明日期。`,
  },
};

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export class Clinic {
  #serial = 0;

  constructor(language, seed) {
    this.language = language;
    this.words = WORDS[language];
    this.random = new Random(language, seed);
  }

  #pick = (name) => this.random.pick(this.words[name]);

  /** A measurement with its `limit`, or a sign. No two have the same label. */
  findings(count) {
    const found = new Map();
    while (found.size < count) {
      const limit = this.random.below(2) ? 20 + this.random.below(150) : undefined;
      const label = this.words.label(...["kinds", "sites", limit ? "measures" : "signs"].map(this.#pick));
      found.set(label, { label, limit });
    }
    return [...found.values()];
  }

  outcome() {
    return this.words.outcome(...["orders", "drugs", "sites"].map(this.#pick));
  }

  prose(sentences) {
    return times(sentences, () => this.words.aside(this.findings(1)[0].label)).join("");
  }

  /** A tree, and the text that it cites. `share` of a question's leaves lie behind its yes: 0 makes a chain. */
  decision(leaves, share = 0.4) {
    const { words } = this;
    const findings = this.findings(leaves - 1);
    const [variables, nodes, sentences] = [{}, {}, []];
    const grow = (size, cite) => {
      const id = `n${Object.keys(nodes).length}`;
      nodes[id] = { outcome: this.outcome(), cite };
      if (size === 1) return id;
      const finding = findings.pop();
      const { label, limit } = finding;
      variables[id] = limit ? { label, unit: "mm", range: [1, 200] } : { label };
      const rule = words.rule(words.yes(finding), nodes[id].outcome);
      sentences.push(rule + (this.language === "en" ? " " : "") + this.prose(2).trim());
      const few = Math.max(1, Math.floor(size * share));
      nodes[id] = {
        ask: words.ask(finding),
        test: limit ? { variable: id, op: ">=", value: limit } : { variable: id },
        cite: [rule],
        ifYes: { step: words.yes(finding), next: grow(few, [rule]) },
        ifNo: { step: words.no(finding), next: grow(size - few, [rule]) },
      };
      return id;
    };
    const title = words.title(this.#pick("sites"), this.#pick("drugs"), ++this.#serial);
    const tree = { title, variables, root: grow(leaves), nodes };
    return { tree, paragraphs: sentences, markdown: `## ${title}\n\n${sentences.join("\n\n")}\n\n` };
  }

  /** A patient's pathway through these findings, and the same in a model's own words, with a few wrong turns. */
  flows(findings) {
    const { words, random } = this;
    const turns = findings.map((finding) => {
      const { label, limit } = finding;
      const [isYes, isWrong, day] = [random.below(2) === 0, random.below(8) === 0, 1 + random.below(90)];
      const said = limit
        ? words.measured(label, limit + (isYes === isWrong ? -1 : 1) * (1 + random.below(15)), day)
        : words.seen(label, isYes !== isWrong, day);
      // Steps differ in length, as a model's do.
      return [words[isYes ? "yes" : "no"](finding), random.below(4) ? said : `${this.prose(1)}${said}`];
    });
    return { pathway: turns.map(([step]) => step), reworded: turns.map(([, said]) => said) };
  }

  /** Cases as in MEGA-CDP, where 17 share a guideline and a pathway has six or seven steps. */
  cases(count) {
    const trunks = times(Math.ceil(count / 17), () => this.findings(9));
    return times(count, (index) => ({
      id: `case-${index}`,
      vignette: `#${index} ${this.prose(8)}`,
      outcome: this.outcome(),
      ...this.flows(trunks[Math.floor(index / 17)].slice(0, 4 + this.random.below(6))),
    }));
  }
}
