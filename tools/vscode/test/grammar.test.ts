import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { createOnigScanner, createOnigString, loadWASM } from "vscode-oniguruma";
import { INITIAL, parseRawGrammar, Registry } from "vscode-textmate";

const grammarPath = "syntaxes/material.tmLanguage.json";
const registry = new Registry({
  onigLib: readFile(require.resolve("vscode-oniguruma/release/onig.wasm"))
    .then((wasm) => loadWASM(wasm))
    .then(() => ({ createOnigScanner, createOnigString })),
  loadGrammar: async () => parseRawGrammar(await readFile(grammarPath, "utf8"), grammarPath),
});

/** Each coloured piece of `text` other than punctuation and operators, as `piece <scope>`. */
async function colours(text: string): Promise<string[]> {
  const grammar = await registry.loadGrammar("source.material");
  assert.ok(grammar);
  const pieces: string[] = [];
  let state = INITIAL;
  for (const line of text.split("\n")) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    for (const { startIndex, endIndex, scopes } of tokens) {
      const scope = scopes.at(-1)?.replace(/\.material$/, "") ?? "source";
      if (!/^(source|punctuation|keyword\.operator)/.test(scope)) {
        pieces.push(`${line.slice(startIndex, endIndex)} <${scope}>`);
      }
    }
  }
  return pieces;
}

const key = (name: string): string => `${name} <support.type.property-name>`;

const cases: Record<string, string[]> = {
  "material wet stone : 石头 base {": [
    "material <storage.type>",
    "wet <entity.name.type>",
    "stone <entity.name.type>",
    "石头 base <entity.other.inherited-class>",
  ],
  "material b : a // x = 1": [
    "material <storage.type>",
    "b <entity.name.type>",
    "a <entity.other.inherited-class>",
    "// x = 1 <comment.line.double-slash>",
  ],
  "u_k[1] = -1, .5, 1e-3, 1.0f": [
    key("u_k[1]"),
    ...["-1", ".5", "1e-3", "1.0f"].map((number) => `${number} <constant.numeric>`),
  ],
  "u_tint = #ff8800": [key("u_tint"), "#ff8800 <constant.other.color>"],
  "u_mvp = WORLD_MATRIX": [key("u_mvp"), "WORLD_MATRIX <support.constant>"],
  "path = 3d//A/true.png": [key("path"), "3d//A/true.png <string.unquoted>"],
  "blend = True // why": [key("blend"), "True <constant.language>", "// why <comment.line.double-slash>"],
  "${a} = ${b}": ["${a} <variable.other.constant>", "${b} <variable.other.constant>"],
  "renderState { blend = true } pass": [
    "renderState <storage.type>",
    key("blend"),
    "true <constant.language>",
    "pass <storage.type>",
  ],
  "/*\na = 1\n*/ b = 2": [
    "/* <comment.block>",
    "a = 1 <comment.block>",
    "*/ <comment.block>",
    key("b"),
    "2 <constant.numeric>",
  ],
};

for (const [text, expected] of Object.entries(cases)) {
  test(JSON.stringify(text), async () => {
    assert.deepEqual(await colours(text), expected);
  });
}
