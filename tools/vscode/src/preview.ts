import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { type Program, run } from "./program";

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

/** A page that shows text as it is, and may load and run nothing. */
export function textPage(text: string): string {
  const escaped = text.replace(/[&<>]/g, (character) => `&#${String(character.charCodeAt(0))};`);
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="default-src 'none'"></head>
<body><pre role="status">${escaped}</pre></body></html>`;
}

/** The live viewer's page, which brings its own security policy; or a page that says why there is none. */
export async function livePage(program: Program, target: PreviewTarget, folder: string, signal?: AbortSignal): Promise<string> {
  const scratch = await mkdtemp(join(tmpdir(), "matc-"));
  const page = join(scratch, "preview.html");
  let complaint = "matc wrote no page.";
  // Errors in a material give an exit code, and still a page, which shows them.
  await run(program, [...previewArguments(target), "--live", "-o", page], folder, signal).catch((error: unknown) => {
    complaint = error instanceof Error ? error.message : String(error);
  });
  const html = await readFile(page, "utf8").catch(() => textPage(complaint));
  await rm(scratch, { recursive: true, force: true, maxRetries: 3 });
  return html;
}
