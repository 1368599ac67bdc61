// Makes matc-viewer.js of the page's code and of what Emscripten built.
// Arguments: the folder of viewer.js and viewer.wasm, matc's version, and the file to write.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";

const mostBytes = 2_000_000;

const [built = "", version = "", output = ""] = process.argv.slice(2);
const wasm = readFileSync(resolve(built, "viewer.wasm"));
const [script] = buildSync({
  entryPoints: ["src/main.ts"],
  alias: { "matc-wasm": resolve(built, "viewer.js") },
  define: { GZIPPED_WASM: JSON.stringify(gzipSync(wasm, { level: 9 }).toString("base64")) },
  loader: { ".css": "text" },
  banner: { js: "/* matc's viewer, under the MIT licence. Each release of matc has the notices of the libraries in it. */" },
  bundle: true,
  minify: true,
  target: "es2022",
  write: false,
}).outputFiles;
if (!script || /<\/script|<!--/i.test(script.text)) throw new Error("this script cannot stand in a page");

const hash = createHash("sha256").update(script.contents).digest("base64");
const runtime = Buffer.from(`// matc viewer ${version} sha256-${hash}\n${script.text}`);
if (runtime.length > mostBytes) throw new Error(`the runtime has ${runtime.length} bytes; the limit is ${mostBytes}`);
writeFileSync(output, runtime);
console.error(`The viewer has ${runtime.length} bytes. Its WebAssembly unpacks to ${wasm.length}.`);
