#!/usr/bin/env node
// The program runs in a worker, where it may block and recurse as deeply as a native one. This thread serves what
// Node offers only asynchronously: standard input, and terminals.
import { Worker } from "node:worker_threads";

import { serveStreams } from "./streams.js";

const failure = 2;

const link = serveStreams(process);
const worker = new Worker(new URL("worker.js", import.meta.url), {
  workerData: { args: process.argv.slice(2), link },
  transferList: [link.port],
  resourceLimits: { stackSizeMb: 64 },
  // Otherwise Node opens both streams, which makes a pipe non-blocking for every process that shares it.
  stdout: true,
  stderr: true,
});
worker.on("error", (error) => {
  process.stderr.write(`matc: error: ${String(error)}\n`, () => process.exit(failure));
  worker.removeAllListeners("exit");
});
worker.on("exit", (code) => process.exit(code));
