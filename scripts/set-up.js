// What `npm start` and `npm test` need first. It runs on a fresh clone, so it can import nothing but Node.
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";

function changedAt(file) {
  return statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

function npm(message, ...args) {
  console.error(message);
  // Standard output is kept for the command's own result.
  const { status } = spawnSync(process.execPath, [process.env.npm_execpath, ...args], { stdio: [0, 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

if (changedAt("node_modules/.package-lock.json") < changedAt("package-lock.json")) {
  npm("Installing the dependencies…", "ci", "--include=dev", "--ignore-scripts");
}
npm("Building…", "run", "--silent", "build");
