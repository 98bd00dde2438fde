// Each page becomes one script and one style sheet, which are put into its HTML whole.
import { build } from "esbuild";

await build({
  entryPoints: ["report", "review"].map((name) => ({ in: `src/report/pages/${name}/main.tsx`, out: name })),
  outdir: "dist/pages",
  bundle: true,
  minify: true,
  target: ["chrome100", "firefox113", "safari16.4"],
  logLevel: "warning",
});
