// Imports point down this list. Folders on one floor never import each other.
const FLOORS = [
  ["cli", "index.ts"],
  ["workflow"],
  ["report"],
  ["convert", "audit"],
  ["build", "evaluate", "train"],
  ["score"],
  ["judge"],
  ["flow"],
  ["model"],
  ["benchmark", "engine"],
  ["tree"],
  ["guideline", "metrics", "run"],
  ["support"],
];

const within = (names) => `^src/(${names.join("|")})(/|$)`;

const downwards = FLOORS.flatMap((floor, index) =>
  floor.map((name) => ({
    name: `${name}-imports-only-what-is-below-it`,
    from: { path: within([name]) },
    to: { path: "^src/", pathNot: within([name, ...FLOORS.slice(index + 1).flat()]) },
  })),
);

export default {
  forbidden: [
    ...downwards,
    { name: "every-folder-has-a-floor", from: { path: "^src/", pathNot: within(FLOORS.flat()) }, to: {} },
    { name: "no-cycles", from: {}, to: { circular: true } },
    {
      // The pages are bundled, so they alone may use what an install leaves out.
      name: "no-development-dependencies",
      from: { pathNot: "^src/report/pages/" },
      to: { dependencyTypes: ["npm-dev", "npm-no-pkg"], pathNot: "node_modules/@types/" },
    },
  ].map((rule) => ({ ...rule, severity: "error" })),
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default"] },
  },
};
