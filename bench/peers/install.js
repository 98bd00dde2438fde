// Peers are installed once, in the user's cache folder, apart from the product's dependencies.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import envPaths from "env-paths";
import { hashOf } from "../../dist/support/hash.js";

const isWindows = process.platform === "win32";

/** The Python of a virtual environment that holds `requirements`, such as `["POT==0.9.7"]`. */
export function pythonPeers(name, requirements) {
  const pythonIn = (folder) => join(folder, isWindows ? "Scripts/python.exe" : "bin/python");
  return pythonIn(
    installOnce(name, requirements, (folder) => {
      run(isWindows ? "python" : "python3", ["-m", "venv", folder]);
      run(pythonIn(folder), ["-m", "pip", "install", "--quiet", ...requirements]);
    }),
  );
}

/** The node_modules folder that holds `packages`, such as `["promptfoo@0.126.0"]`. No install script runs. */
export function npmPeers(name, packages) {
  const flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
  const folder = installOnce(name, packages, (cwd) => {
    writeFileSync(join(cwd, "package.json"), "{}");
    run("npm", ["install", ...flags, ...packages], { cwd, shell: isWindows });
  });
  return join(folder, "node_modules");
}

function installOnce(name, packages, install) {
  const folder = join(envPaths("guidepath", { suffix: "" }).cache, "peers", `${name}-${hashOf(packages)}`);
  // Written last, so that an interrupted installation starts again.
  const readyFile = join(folder, "ready");
  if (existsSync(readyFile)) return folder;
  console.error(`Installing ${packages.join(", ")} in ${folder}. This happens once.`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  install(folder);
  writeFileSync(readyFile, "");
  return folder;
}

/** Standard output is kept for the results. */
function run(command, args, options) {
  execFileSync(command, args, { stdio: ["ignore", process.stderr, process.stderr], ...options });
}
