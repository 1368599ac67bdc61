// Uses an installed package as a user would. MATC_MAIN names its src/main.js; tools/release runs this.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { pathToFileURL } from "node:url";

const main = process.env.MATC_MAIN ?? "";
assert.ok(main, "MATC_MAIN is not set");
const folder = fs.mkdtempSync(join(tmpdir(), "matc été 水 "));
after(() => {
  fs.rmSync(folder, { recursive: true, maxRetries: 5 });
});

const [cramped, laidOut] = ["material a{\nu_x=1\n}\n", "material a\n{\n    u_x = 1\n}\n"];
const misspelt = "material a\n{\n    renderState\n    {\n        blend = ture\n    }\n}\n";

/** @type {(name: string, text: string) => string} */
function put(name, text) {
  fs.writeFileSync(join(folder, name), text);
  return join(folder, name);
}

/** @type {(args: string[], input?: string) => import("node:child_process").SpawnSyncReturns<string>} */
function matc(args, input = "") {
  return spawnSync(process.execPath, [main, ...args], { cwd: folder, input, encoding: "utf8" });
}

/** Starts it, and collects its output. @param {string[]} args */
function start(args) {
  const child = spawn(process.execPath, [main, ...args], { cwd: folder, timeout: 60_000 });
  const closed = once(child, "close");
  let unread = "";
  child.stdout.setEncoding("utf8").on("data", (/** @type {string} */ text) => (unread += text));
  /** Returns the output up to a match. @param {RegExp} pattern */
  const until = async (pattern) => {
    while (!pattern.test(unread)) {
      assert.ok(child.stdout.readable, `no ${String(pattern)} in ${unread}`);
      await pause(10);
    }
    const text = unread;
    unread = "";
    return text;
  };
  return { child, closed, until };
}

/** @param {object} message */
function framed(message) {
  const body = JSON.stringify({ jsonrpc: "2.0", ...message });
  return `Content-Length: ${String(Buffer.byteLength(body))}\r\n\r\n${body}`;
}

test("a new material is valid, and can be inspected", () => {
  assert.equal(matc(["new", "new/水", "--from", "toon"]).status, 0);
  assert.equal(matc(["init", "new"]).status, 0);
  assert.ok(fs.existsSync(join(folder, "new/matc.yaml")));
  assert.equal(matc(["validate", "--strict", join(folder, "new")]).status, 0);
  assert.match(matc(["inspect", "new/水.material"]).stdout, /fragmentShader/);
});

test("a file is renamed with its uses, and what nothing names is found", () => {
  fs.mkdirSync(join(folder, "tidy"));
  put("tidy/matc.yaml", "roots: [.]\n");
  put("tidy/a.png", "");
  put("tidy/spare.png", "");
  const code = put("tidy/a.lua", "load('a.png')\n");
  assert.equal(matc(["rename", "tidy/a.png", "tidy/art/水.png"]).status, 0);
  assert.equal(fs.readFileSync(code, "utf8"), "load('art/水.png')\n");
  assert.equal(matc(["deps", "tidy", "--unused"]).stdout, "Nothing names 1 file\n  tidy/spare.png\n");
});

test("the live page is written with no OpenGL", () => {
  assert.equal(matc(["preview", "stock:toon", "-o", "page.html", "--live"]).status, 0);
  assert.match(fs.readFileSync(join(folder, "page.html"), "utf8"), /WebAssembly/);
});

test("any other preview says what to do instead", () => {
  const { status, stderr } = matc(["preview", "stock:toon", "-o", "toon.png"]);
  assert.equal(status, 2);
  assert.match(stderr, /matc preview stock:toon -o page\.html --live/);
});

test("a mistake has its place and exit code, and no colour in a pipe", () => {
  const { status, stdout } = matc(["validate", "--format", "gcc", put("é.material", misspelt)]);
  assert.equal(status, 1);
  assert.match(stdout, /^é\.material:5:17: .*ture/m);
  assert.ok(!matc(["validate", "é.material"]).stdout.includes("\x1b"));
  assert.match(matc(["validate", "absent"]).stderr, /cannot open 'absent': No such file or directory/);
});

test("the deepest nesting is refused, and does not overflow the stack", () => {
  const deep = 100_000;
  put("deep.material", "material a {\n".repeat(deep));
  put("deep.frag", `void main() { gl_FragColor = vec4(${"(".repeat(deep)}1.0${")".repeat(deep)}); }`);
  put("deep.json", `{"nodes": ${"[".repeat(deep)}${"]".repeat(deep)}}`);
  for (const name of ["deep.material", "deep.frag", "deep.json"]) assert.equal(matc(["validate", name]).status, 1, name);
});

test("a rewritten file keeps its links and its mode", () => {
  const path = put("linked.material", cramped);
  fs.chmodSync(path, 0o640);
  const { mode } = fs.statSync(path);
  fs.linkSync(path, join(folder, "twin"));
  assert.equal(matc(["fmt", "linked.material"]).status, 0);
  assert.equal(fs.readFileSync(join(folder, "twin"), "utf8"), laidOut);
  assert.equal(fs.statSync(path).mode, mode);
  assert.ok(!fs.readdirSync(folder).some((name) => name.startsWith(".")));
});

test("input may be slow, and output larger than a pipe holds", async () => {
  const comments = `// ${"水".repeat(30)}\n`.repeat(10_000);
  const { child, closed, until } = start(["fmt"]);
  child.stdout.pause();
  for (const part of [comments, cramped]) {
    await pause(300);
    child.stdin.write(part);
  }
  child.stdin.end();
  await pause(300);
  child.stdout.resume();
  assert.ok((await until(/\}\n$/)) === comments + laidOut);
  assert.deepEqual(await closed, [0, null]);
});

test("the language server checks a burst once, cancels, and sees the disk", async () => {
  const { child, closed, until } = start(["lsp"]);
  const uri = pathToFileURL(join(folder, "open.material")).href;
  const text = "material a\n{\ntechnique\n{\npass\n{\nvertexShader = a.vert\nfragmentShader = a.frag\n}\n}\n}\n";
  child.stdin.write(framed({ id: 1, method: "initialize", params: { processId: process.pid } }));
  await until(/"capabilities"/);
  child.stdin.write(framed({ method: "textDocument/didOpen", params: { textDocument: { uri, version: 1, text: misspelt } } }));
  await until(/ture/);

  /** @param {number} version */
  const edit = (version) => ({ method: "textDocument/didChange", params: { textDocument: { uri, version }, contentChanges: [{ text }] } });
  const outline = { id: 2, method: "textDocument/documentSymbol", params: { textDocument: { uri } } };
  child.stdin.write([edit(2), edit(3), edit(4), outline, { method: "$/cancelRequest", params: { id: 2 } }].map(framed).join(""));
  const answers = await until(/"id":2/);
  assert.deepEqual(answers.match(/"version":\d/g), ['"version":4']);
  assert.match(answers, /"code":-32800/);

  put("a.frag", "void main() {}");
  put("a.vert", "void main() { gl_Position = missed; }");
  await until(/missed/);
  child.stdin.write(framed({ id: 3, method: "shutdown" }) + framed({ method: "exit" }));
  assert.deepEqual(await closed, [0, null]);
});

test("the language server ends with its editor", async () => {
  const { pid } = spawnSync(process.execPath, ["-e", ""]);
  assert.deepEqual(await start(["lsp", "--clientProcessId", String(pid)]).closed, [1, null]);
});
