/** The meaning of a tree file, worked out from its raw fields and apart from the code under test. */
function verdict(test, facts, variables) {
  const parts = test.all ?? test.any ?? test.of;
  if (parts) {
    const needed = test.atLeast ?? (test.all ? parts.length : 1);
    const verdicts = parts.map((part) => verdict(part, facts, variables));
    if (verdicts.filter((one) => one === "ifYes").length >= needed) return "ifYes";
    return verdicts.filter((one) => one !== "ifNo").length >= needed ? "ifUnknown" : "ifNo";
  }
  const { when } = variables[test.variable] ?? {};
  const exists = when ? verdict(when, facts, variables) : "ifYes";
  if (exists !== "ifYes") return exists;
  const [fact, { op = "==", value = true }] = [facts[test.variable] ?? null, test];
  if (fact === null) return "ifUnknown";
  const results = { "<": fact < value, "<=": fact <= value, ">": fact > value, ">=": fact >= value };
  return (results[op] ?? [value].flat().includes(fact)) ? "ifYes" : "ifNo";
}

/** The nodes and steps that facts lead through, or nothing if they reach a branch that the tree lacks. */
export function follow({ root, nodes, variables }, facts) {
  const [ids, steps] = [[root], []];
  for (let node = nodes[root]; node.ask; node = nodes[ids.at(-1)]) {
    const branch = node[verdict(node.test, facts, variables)];
    if (!branch) return undefined;
    ids.push(branch.next);
    steps.push(branch.step);
  }
  return { nodes: ids, pathway: steps, outcome: nodes[ids.at(-1)].outcome };
}
