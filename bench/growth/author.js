// A loopback server that answers `build`'s prompts at once, as a faultless model would.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

/** `trees` are those of the guidelines that it will be shown. */
export async function serveAuthor(trees, { words }) {
  const byTitle = new Map(trees.map((tree) => [tree.title, tree]));
  const questions = new Map(
    trees.flatMap(({ nodes, variables }) =>
      Object.entries(variables).map(([id, { label }]) => [nodes[id].ask, { label, ...nodes[id].test }]),
    ),
  );
  const told = ({ finding, value }) => words.told(finding, value);

  const stages = {
    Text: ([text]) => ({
      trees: [...text.matchAll(/^## (.*)/gm)]
        .map(([, title]) => byTitle.get(title))
        .filter(({ nodes }) => Object.values(nodes).every(({ cite }) => text.includes(cite[0]))),
    }),
    Pathway: (pathways) => ({ verdicts: pathways.map((_, index) => ({ id: index + 1, sound: true })) }),
    Patient: (patients) => ({
      vignettes: patients.map(({ facts, twin }, index) => ({
        id: index + 1,
        vignette: facts.map(told).join(" "),
        twin: twin && {
          replace: told(facts.find(({ finding }) => finding === twin.facts[0].finding)),
          with: told(twin.facts[0]),
        },
      })),
    }),
    Vignette: ([vignette], prompt) => ({
      answers: labelled(prompt, "Question").flatMap((ask, index) => {
        const { label, value: limit = true } = questions.get(ask);
        const value = vignette.split(words.told(label, "|").split("|")[0])[1]?.split("]")[0];
        if (value === undefined) return [];
        const answer = JSON.parse(value) >= limit ? "yes" : "no";
        return { id: index + 1, evidence: [words.told(label, value)], answer };
      }),
      giveaway: null,
    }),
  };

  const server = createServer(async (request, response) => {
    const prompt = (await json(request)).messages[0].content;
    const stage = Object.keys(stages).find((label) => labelled(prompt, label).length > 0);
    const content = JSON.stringify(stage ? stages[stage](labelled(prompt, stage), prompt) : {});
    const choices = [{ message: { role: "assistant", content }, finish_reason: "stop" }];
    response.setHeader("content-type", "application/json").end(JSON.stringify({ choices }));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}/v1#author`;
}

function labelled(prompt, label) {
  const lines = prompt.matchAll(new RegExp(`^${label}(?: \\d+)?: (.*)$`, "gm"));
  return [...lines].map(([, value]) => JSON.parse(value));
}
