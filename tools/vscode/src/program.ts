import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";

/** A way to start matc. */
export interface Program {
  command: string;
  /** They come before matc's own. */
  args: string[];
  env: NodeJS.ProcessEnv;
}

/** The one that `matc.path` names, or else the one on PATH. */
export function nativeProgram(setting: string): Program {
  return { command: setting || "matc", args: [], env: process.env };
}

/** The one that `matc.path` names, or else the npm package beside the extension's code, run by the editor's own Node. */
export function chooseProgram(setting: string, codeFolder: string): Program {
  const bundled = join(codeFolder, "matc", "src", "main.js");
  if (setting || !existsSync(bundled)) return nativeProgram(setting);
  return { command: process.execPath, args: [bundled], env: { ...process.env, ELECTRON_RUN_AS_NODE: "1" } };
}

/**
 * Runs a program to its end, and rejects with the last of what it said if it fails.
 * No shell is involved, so names from a file stay text.
 */
export function run(program: Program, args: string[], folder: string, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    const child = spawn(program.command, [...program.args, ...args], {
      cwd: folder,
      env: program.env,
      stdio: ["ignore", "pipe", "pipe"],
      signal,
    });
    let said = "";
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (text: string) => {
        said = (said + text).slice(-8000);
      });
    }
    child.on("error", reject);
    child.on("close", (code, endedBy) => {
      if (code === 0) resolve();
      else reject(new Error(said.trim() || `${program.command} ended with ${String(endedBy ?? code)}`));
    });
  });
}
