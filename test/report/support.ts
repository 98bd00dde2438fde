import { gunzipSync } from "node:zlib";
import { onTestFinished } from "vitest";
import { writeReply } from "../../src/flow/prompt.ts";
import { evaluate, makeCases, review } from "../../src/index.ts";
import { EXAMPLES, project } from "../support/project.ts";

export const HOSTILE = `</script><script>window.hacked = 1</script><img src="//example.invalid/x" onerror="window.hacked = 1"><!--`;
export const TREE = "bench/trees/sore-throat.yaml";

/** A project whose `bench` has two cases for each pathway of these examples, and no split. */
export function benchmarkOf(...names) {
  const work = project();
  const trees = names.map((name) => `${EXAMPLES}/${name}.yaml`);
  makeCases({ trees, out: work.path("bench"), perPath: 2, testShare: 1 });
  return { ...work, cases: () => work.rows("bench/cases.jsonl") };
}

/** `careful` is always right. `hasty` never mentions fever, and so gives self-care to those who need a culture. */
export function evaluated(work, { out = "run", only = ["careful", "hasty"], ...options } = {}) {
  const cases = work.cases().sort((a, b) => b.vignette.length - a.vignette.length);
  const caseIn = ({ messages }) => cases.find(({ vignette }) => messages[0].content.includes(vignette));
  function careful(request) {
    const { language, pathway, outcome } = caseIn(request);
    return writeReply(language, { steps: pathway, answer: outcome });
  }
  function hasty(request) {
    const { language, pathway, outcome } = caseIn(request);
    const steps = pathway.filter((step) => !/fever/i.test(step));
    return `${HOSTILE}\n${writeReply(language, { steps, answer: outcome === "Throat culture" ? "Self-care" : outcome })}`;
  }
  const models = [careful, hasty].filter(({ name }) => only.includes(name));
  const benchmark = work.path("bench");
  return evaluate({
    benchmark,
    models,
    judge: "lexical",
    guideline: "none",
    cache: false,
    out: work.path(out),
    ...options,
  });
}

export function dataIn(html) {
  return JSON.parse(gunzipSync(Buffer.from(/id="payload">([^<]*)/.exec(html)[1], "base64")).toString());
}

/** The review server of a project's `bench`, and a client that is its page. */
export async function reviewing(work, options = {}) {
  const server = await review({ benchmark: work.path("bench"), ...options });
  onTestFinished(() => server[Symbol.asyncDispose]());
  const { origin, hash } = new URL(server.url);
  const headers = { authorization: `Bearer ${hash.split("=")[1]}` };
  async function api(route, body?) {
    const response = await fetch(`${origin}/api/${route}`, {
      headers,
      ...(body && { method: "POST", body: JSON.stringify(body) }),
    });
    return response.json();
  }
  return { url: server.url, origin, headers, api };
}
