// The package's scripts by themselves. program.test.js needs the WebAssembly too.
import assert from "node:assert/strict";
import { PassThrough } from "node:stream";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";

import { BlockingStreams, serveStreams } from "../src/streams.js";
import { windowsPaths } from "../src/paths.js";

test("a Windows path is absolute within the program, and leads back", () => {
  /** @type {[string, string, string][]} */
  const rows = [
    ["C:\\game\\水.material", "/C:/game/水.material", "C:/game/水.material"],
    ["d:\\", "/d:/", "d:/"],
    ["\\\\server\\share\\a", "//server/share/a", "//server/share/a"],
    ["..\\a", "../a", "../a"],
  ];
  for (const [host, inner, back] of rows) {
    assert.equal(windowsPaths.fromHost(Buffer.from(host)).toString(), inner);
    assert.equal(windowsPaths.toHost(Buffer.from(inner)).toString(), back);
  }
  // Without its slash, it would be the drive's working folder.
  assert.equal(windowsPaths.toHost(Buffer.from("/C:")).toString(), "C:/");
});

test("input is awaited for a time, read in pieces, and ends", async (context) => {
  const stdin = new PassThrough();
  const link = serveStreams({ stdin, stdout: new PassThrough(), stderr: new PassThrough() });
  context.after(() => {
    link.port.close();
  });
  const streams = new BlockingStreams(link);
  const piece = Buffer.alloc(3);
  const read = async () => {
    while (!streams.awaitInput(0)) await pause(1);
    return piece.toString("utf8", 0, streams.read(piece));
  };
  assert.equal(streams.awaitInput(1), false);
  stdin.end("abcd");
  assert.deepEqual([await read(), await read(), await read(), await read()], ["abc", "d", "", ""]);
});
