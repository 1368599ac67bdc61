import assert from "node:assert/strict";
import { execSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, type TestContext } from "node:test";
import { pathToFileURL } from "node:url";

import { type BrowserContextOptions, chromium, type Page } from "playwright-core";

export const scratch = mkdtempSync(join(tmpdir(), "matc-viewer-"));

const browser = chromium.launch({
  executablePath: execSync("command -v chromium").toString().trim(),
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--host-resolver-rules=MAP * ~NOTFOUND"],
});

after(async () => {
  await (await browser).close();
  rmSync(scratch, { recursive: true });
});

export function write(files: Record<string, string | Buffer>): void {
  for (const [name, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(scratch, name)), { recursive: true });
    writeFileSync(join(scratch, name), bytes);
  }
}

let pages = 0;

/** The path of a live gallery that the program in $MATC has written. */
export function gallery(words: string[], { stills = true } = {}): string {
  const path = join(scratch, `${++pages}.html`);
  const noOpenGl = { __EGL_VENDOR_LIBRARY_FILENAMES: "none", DISPLAY: "", WAYLAND_DISPLAY: "" };
  const env = { ...process.env, ...(stills ? {} : noOpenGl) };
  const run = spawnSync(process.env.MATC ?? "matc", ["preview", ...words, "-o", path, "--live"], { cwd: scratch, env });
  assert.equal(run.status, 0, String(run.stderr));
  return path;
}

/** Opens a file. The test fails if the page throws, misuses WebGL, breaks its policy or asks the network. */
export async function visit(
  test: TestContext,
  path: string,
  options: BrowserContextOptions & { before?: () => void; query?: string; onLog?: (text: string) => void } = {},
): Promise<Page> {
  const context = await (await browser).newContext({ viewport: { width: 900, height: 560 }, reducedMotion: "reduce", ...options });
  context.setDefaultTimeout(120_000);
  const page = await context.newPage();
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => {
    if (message.type() === "error" || /INVALID_/.test(message.text())) faults.push(message.text());
    if (["log", "error"].includes(message.type())) options.onLog?.(message.text());
  });
  page.on("request", (request) => {
    if (!/^(file|data):/.test(request.url())) faults.push(request.url());
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  if (options.before) await page.addInitScript(options.before);
  await page.goto(pathToFileURL(path).href + (options.query ?? ""));
  return page;
}

/** The RGBA bytes of an image or a canvas, once what has been asked for is drawn. */
export async function pixelsOf(page: Page, selector: string): Promise<Buffer> {
  const bytes = await page.locator(selector).evaluate(async (picture: HTMLImageElement | HTMLCanvasElement) => {
    await new Promise(requestAnimationFrame);
    const { width, height } = picture instanceof HTMLImageElement ? await createImageBitmap(picture) : picture;
    const copy = new OffscreenCanvas(width, height).getContext("2d");
    copy?.drawImage(picture, 0, 0);
    return btoa(Array.from(copy?.getImageData(0, 0, width, height).data ?? [], (byte) => String.fromCharCode(byte)).join(""));
  });
  return Buffer.from(bytes, "base64");
}

/** Red, green and blue at a place that is given in shares of a canvas, from the top left. */
export function colorAt(page: Page, selector: string, x = 0.5, y = 0.5): Promise<number[]> {
  return page.locator(selector).evaluate(
    async (canvas: HTMLCanvasElement, at) => {
      await new Promise(requestAnimationFrame);
      const copy = new OffscreenCanvas(1, 1).getContext("2d");
      copy?.drawImage(canvas, -Math.floor(at.x * canvas.width), -Math.floor(at.y * canvas.height));
      return [...(copy?.getImageData(0, 0, 1, 1).data.slice(0, 3) ?? [])];
    },
    { x, y },
  );
}
