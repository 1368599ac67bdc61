import assert from "node:assert/strict";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { livePage, previewArguments } from "../src/preview";
import { chooseProgram, nativeProgram, type Program, run } from "../src/program";

function scripted(script: string): Program {
  return { command: process.execPath, args: ["-e", script, "--"], env: process.env };
}

test("a technique is named only when the cursor is in one", () => {
  assert.deepEqual(previewArguments({ input: "/a b.material#c" }), ["preview", "/a b.material#c"]);
  assert.deepEqual(previewArguments({ input: "/a", technique: "-o" }), ["preview", "--technique=-o", "/a"]);
});

test("a name reaches the program as written, and its complaint comes back", async () => {
  const name = '水 "deep" $HOME; x';
  const program = scripted("console.error(process.argv[1]); process.exit(1)");
  await assert.rejects(run(program, [name], tmpdir()), { message: name });
});

test("a missing program is an error", async () => {
  await assert.rejects(run(nativeProgram("no-such-matc"), [], tmpdir()), { code: "ENOENT" });
});

test("the setting wins over the bundled program, and that over PATH", (context) => {
  const folder = mkdtempSync(join(tmpdir(), "matc-test-"));
  context.after(() => {
    rmSync(folder, { recursive: true });
  });
  assert.equal(chooseProgram("", folder).command, "matc");
  const main = join(folder, "matc", "src", "main.js");
  mkdirSync(dirname(main), { recursive: true });
  writeFileSync(main, "");
  const { command, args, env } = chooseProgram("", folder);
  assert.deepEqual([command, args, env.ELECTRON_RUN_AS_NODE], [process.execPath, [main], "1"]);
  assert.equal(chooseProgram("/my/matc", folder).command, "/my/matc");
});

test("a page is shown in spite of errors, and leaves no file behind", async () => {
  const program = scripted("const to = process.argv.at(-1); fs.writeFileSync(to, to); process.exit(1)");
  const path = await livePage(program, { input: "a" }, tmpdir());
  assert.match(path, /preview\.html$/);
  assert.ok(!existsSync(dirname(path)));
});

test("without a page the complaint is shown, as text", async () => {
  const page = await livePage(scripted("console.error('no <img src=x> & y'); process.exit(2)"), { input: "a" }, tmpdir());
  assert.match(page, />no &#60;img src=x&#62; &#38; y<\/pre>/);
});
