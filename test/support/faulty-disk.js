// Preloaded into a command. FAULT=kill:N kills it in the middle of its Nth change to the disk, and FAULT=full:N
// fills the disk in the middle of its Nth write. FAULT=kill or full alone prints how many there were.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

const [kind, at] = process.env.FAULT.split(":");
let count = 0;

for (const name of kind === "kill" ? ["writeFileSync", "renameSync", "rmSync"] : ["writeFileSync"]) {
  const original = fs[name];
  fs[name] = (file, content, ...rest) => {
    if (!(++count >= Number(at))) return original(file, content, ...rest);
    if (name === "writeFileSync" && count === Number(at))
      original(file, content.slice(0, content.length / 2), ...rest);
    if (kind === "kill") process.kill(process.pid, "SIGKILL");
    const error = new Error("ENOSPC: no space left on device, write");
    throw Object.assign(error, { code: "ENOSPC", syscall: "write" });
  };
}
syncBuiltinESMExports();
if (at === undefined) process.on("exit", () => console.error(`Changes: ${count}`));
