import { createRequire } from "node:module";
import { workerData } from "node:worker_threads";

import { BlockingStreams } from "./streams.js";
import { portablePaths, windowsPaths } from "./paths.js";

/**
 * @typedef {object} Settings What Emscripten's loader takes. `streams` and `paths` are for ../system_calls.js.
 * @property {string[]} arguments
 * @property {string} thisProgram
 * @property {BlockingStreams} streams
 * @property {import("./paths.js").Paths} paths
 */

/** @type {(name: string) => (settings: Settings) => Promise<unknown>} */
const load = createRequire(import.meta.url);

/** @param {{args: string[], link: import("./streams.js").Link}} data */
async function run({ args, link }) {
  await load("../matc.cjs")({
    arguments: args,
    thisProgram: "matc",
    streams: new BlockingStreams(link),
    paths: process.platform === "win32" ? windowsPaths : portablePaths,
  });
}

// eslint-disable-next-line @typescript-eslint/no-unsafe-argument -- Node gives it no type.
await run(workerData);
