import assert from "node:assert/strict";
import { tmpdir } from "node:os";
import { test } from "node:test";

import { previewArguments, run } from "../src/preview";

test("a technique is named only when the cursor is in one", () => {
  assert.deepEqual(previewArguments({ input: "/a b.material#c" }), ["preview", "/a b.material#c"]);
  assert.deepEqual(previewArguments({ input: "/a", technique: "-o" }), ["preview", "--technique=-o", "/a"]);
});

test("a name reaches the program as written, and its complaint comes back", async () => {
  const name = '水 "deep" $HOME; x';
  const script = "console.error(process.argv[1]); process.exit(1)";
  await assert.rejects(run(process.execPath, ["-e", script, name], tmpdir()), { message: name });
});

test("a missing program is an error", async () => {
  await assert.rejects(run("no-such-matc", [], tmpdir()), { code: "ENOENT" });
});
