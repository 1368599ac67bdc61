import { spawn } from "node:child_process";

/** The server's answer to `matc/previewTarget`. */
export interface PreviewTarget {
  /** `FILE` or `FILE#ID`. */
  input: string;
  technique?: string;
}

export function previewArguments(target: PreviewTarget): string[] {
  const technique = target.technique === undefined ? [] : [`--technique=${target.technique}`];
  return ["preview", ...technique, target.input];
}

/**
 * Runs a program to its end, and rejects with the last of what it said if it fails.
 * No shell is involved, so names from a file stay text.
 */
export function run(program: string, args: string[], folder: string): Promise<void> {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, { cwd: folder, stdio: ["ignore", "ignore", "pipe"] });
    let said = "";
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      said = (said + text).slice(-2000);
    });
    child.on("error", reject);
    child.on("close", (code, signal) => {
      if (code === 0) resolve();
      else reject(new Error(said.trim() || `${program} ended with ${String(signal ?? code)}`));
    });
  });
}
