import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test, type TestContext } from "node:test";

import type { Page } from "playwright-core";

import { colorAt, gallery, pixelsOf, scratch, visit, write } from "./browser";

function technique(id: string, lines: string, shader = "flat"): string {
  const pass = `vertexShader = res/flat.vert\nfragmentShader = res/${shader}.frag\nu_wvp = WORLD_VIEW_PROJECTION_MATRIX\n${lines}`;
  return `technique ${id}\n{\npass\n{\n${pass}\n}\n}\n`;
}

function material(id: string, ...techniques: string[]): string {
  return `material ${id}\n{\n${techniques.join("")}}\n`;
}

const paints =
  material("lamp", technique("day", "u_tint = 1, 0, 0\nu_gain = 1"), technique("night", "u_tint = 0, 0, 1\nu_gain = 1")) +
  material("clock", technique("", "", "clock"));

write({
  "game/game.config": "",
  "game/res/flat.vert": "uniform mat4 u_wvp; attribute vec4 a_position;\nvoid main() { gl_Position = u_wvp * a_position; }\n",
  "game/res/flat.frag":
    "uniform vec3 u_tint;\nuniform float u_gain; // @range(0, 2)\nvoid main() { gl_FragColor = vec4(u_tint * u_gain, 1.0); }\n",
  "game/res/clock.frag": "uniform float u_time;\nvoid main() { gl_FragColor = vec4(u_time / 10.0, 1.0, 0.0, 1.0); }\n",
  "game/res/paints.material": paints,
});
const small = ["--size", "48x48", "--backdrop", "black", "--mesh", "cube"];
const paintsPage = gallery(["game/res/paints.material", ...small]);

async function openLive(t: TestContext, name: string, options: Parameters<typeof visit>[2] = {}): Promise<Page> {
  const page = await visit(t, paintsPage, options);
  await page.getByRole("button", { name }).click();
  return page;
}

async function tabTo(page: Page, name: string): Promise<void> {
  for (let presses = 0; presses < 60; ++presses) {
    const focused = await page.evaluate(() => document.activeElement?.ariaLabel ?? document.activeElement?.textContent);
    if (focused === name) return;
    await page.keyboard.press("Tab");
  }
  assert.fail(`Tab does not reach ${name}`);
}

/** Two drivers draw the two pictures, so edges and noise differ. A wrong mesh, texture or light changes far more. */
async function assertLiveIsLikeStill(t: TestContext, input: string, count: number): Promise<void> {
  const words = [input, "--size", "96x96"];
  const stills = await visit(t, gallery(words));
  const live = await visit(t, gallery(words, { stills: false }), { viewport: { width: 1700, height: 2400 } });
  assert.equal(await live.locator("img").count(), 0);
  assert.ok((await stills.locator("figure[data-tile]").count()) >= count);
  for (const figure of await stills.locator("figure[data-tile]").all()) {
    const tile = `figure[data-tile="${(await figure.getAttribute("data-tile")) ?? ""}"]`;
    await live.locator(tile).scrollIntoViewIfNeeded();
    const [still, drawn] = [await pixelsOf(stills, `${tile} img`), await pixelsOf(live, `${tile} canvas`)];
    assert.equal(drawn.length, still.length);
    const error = still.reduce((sum, byte, at) => sum + Math.abs(byte - (drawn[at] ?? 0)), 0) / (96 * 96 * 3);
    assert.ok(error < 3, `${(await figure.locator("img").getAttribute("alt")) ?? ""} is off by ${error} of 255 on average`);
  }
}

void test("the browser draws the stock materials as the program does", (t) =>
  assertLiveIsLikeStill(t, resolve("../../materials"), 20));

void test("and likewise a loose shader and one in a string", (t) => {
  const shader = (color: string) => `varying vec2 v_texCoord; uniform float amount; void main() { gl_FragColor = vec4(${color}, 1.0); }`;
  write({
    "cocos/.cocos-project.json": "{}",
    "cocos/Resources/fade.fsh": shader("v_texCoord, amount"),
    "cocos/Classes/Glow.cpp": `const char* glow = "${shader("amount, v_texCoord")}";\nauto* p = GLProgram::createWithByteArrays(ccPositionTextureColor_noMVP_vert, glow);\n`,
  });
  return assertLiveIsLikeStill(t, "cocos", 2);
});

void test("keys alone search, open, turn, adjust, copy and close", async (t) => {
  const page = await visit(t, paintsPage, { permissions: ["clipboard-read", "clipboard-write"] });
  await page.waitForSelector("body[data-state=live]");
  await page.keyboard.type("/NIGHT");
  assert.deepEqual(await page.locator("article:visible h2").allTextContents(), ["lamp"]);
  await tabTo(page, "Open lamp day");
  await page.keyboard.press("Enter");
  assert.deepEqual(await colorAt(page, "#live"), [255, 0, 0]);

  const first = await pixelsOf(page, "#live");
  for (const key of ["ArrowLeft", "ArrowDown", "+"]) {
    await page.keyboard.press(key);
    assert.ok(!first.equals(await pixelsOf(page, "#live")), key);
    await page.keyboard.press("0");
    assert.ok(first.equals(await pixelsOf(page, "#live")));
  }

  await tabTo(page, "u_gain");
  for (let steps = 0; steps < 2; ++steps) await page.keyboard.press("PageDown"); // A tenth of the hinted range each.
  assert.deepEqual(await colorAt(page, "#live"), [153, 0, 0]);
  await tabTo(page, "Copy lines");
  await page.keyboard.press("Enter");
  await page.getByText("Copied").waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "// res/paints.material, line 11\nu_gain = 0.6\n");

  await page.keyboard.press("Escape");
  assert.deepEqual(await colorAt(page, "figure[data-tile='0'] canvas"), [153, 0, 0]);
  assert.equal(await page.evaluate(() => document.activeElement?.ariaLabel), "Open lamp day");
});

void test("colour, technique, mesh and backdrop change the picture, and the patch applies", async (t) => {
  const page = await openLive(t, "Open lamp day", { permissions: ["clipboard-read", "clipboard-write"] });
  await page.getByLabel("Technique").selectOption("night");
  assert.deepEqual(await colorAt(page, "#live"), [0, 0, 255]);
  await page.getByLabel("u_tint", { exact: true }).fill("#33ff00");
  assert.deepEqual(await colorAt(page, "#live"), [51, 255, 0]);
  await page.getByLabel("Backdrop").selectOption("white");
  await page.getByLabel("Mesh").selectOption("torus");
  await page.locator(".surface").focus();
  for (let steps = 0; steps < 7; ++steps) await page.keyboard.press("ArrowDown");
  assert.deepEqual(await colorAt(page, "#live", 0, 0), [255, 255, 255]);

  await page.getByRole("button", { name: "Copy patch" }).click();
  await page.getByText("Copied").waitFor();
  write({ "patched/res/paints.material": paints });
  execFileSync("git", ["apply"], { cwd: join(scratch, "patched"), input: await page.evaluate(() => navigator.clipboard.readText()) });
  assert.equal(readFileSync(join(scratch, "patched/res/paints.material"), "utf8"), paints.replace("0, 0, 1", "0.2, 1, 0"));

  await page.getByLabel("Mesh").selectOption("screen");
  await page.getByRole("button", { name: "Revert u_tint" }).click();
  assert.deepEqual(await colorAt(page, "#live"), [0, 0, 255]);
  assert.ok(await page.locator("footer").isHidden());
});

void test("time is scrubbed and played", async (t) => {
  const page = await openLive(t, "Open clock");
  await page.getByLabel("Time", { exact: true }).fill("2");
  assert.deepEqual(await colorAt(page, "#live"), [51, 255, 0]);
  await page.getByRole("button", { name: "Play" }).click();
  await page.waitForFunction(() => Number(document.querySelector<HTMLInputElement>(".bar [type=number]")?.value) > 2.2);
  assert.ok(((await colorAt(page, "#live"))[0] ?? 0) > 51);
});

void test("it fits a phone, where a finger turns the object as the mouse does", async (t) => {
  const page = await openLive(t, "Open lamp day", { viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true });
  const overflowing = await page.evaluate(() =>
    [...document.querySelectorAll("body *")].filter((one) => one.getBoundingClientRect().right > 360).map((one) => one.tagName),
  );
  assert.deepEqual(overflowing, []);

  const first = await pixelsOf(page, "#live");
  await page.mouse.move(100, 150);
  await page.mouse.down();
  await page.mouse.move(160, 150);
  await page.mouse.up();
  const byMouse = await pixelsOf(page, "#live");
  assert.ok(!byMouse.equals(first));

  await page.getByRole("button", { name: "Reset the camera" }).click();
  const device = await page.context().newCDPSession(page);
  await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 100, y: 150 }] });
  await device.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: 160, y: 150 }] });
  await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  assert.ok(byMouse.equals(await pixelsOf(page, "#live")));
});

void test("a lost context shows the still picture, and comes back with the changes", async (t) => {
  const page = await openLive(t, "Open lamp day");
  await page.getByLabel("u_gain", { exact: true }).fill("0.2");
  const loser = await page
    .locator("#live")
    .evaluateHandle((canvas: HTMLCanvasElement) => canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context"));
  await loser.evaluate((extension) => extension?.loseContext());
  await page.locator(".cover img").waitFor();
  await loser.evaluate((extension) => extension?.restoreContext());
  await page.locator(".cover").waitFor({ state: "hidden" });
  assert.deepEqual(await colorAt(page, "#live"), [51, 0, 0]);
});

void test("a hundred materials share one context", async (t) => {
  const shades = Array.from({ length: 100 }, (_, n) => material(`m${n}`, technique("", `u_tint = ${n / 255}, 0, 0\nu_gain = 1`)));
  write({ "game/res/hundred.material": shades.join("") });
  const page = await visit(t, gallery(["game/res/hundred.material", ...small], { stills: false }));
  await page.addStyleTag({ content: "main { grid-template-columns: repeat(20, 1fr); gap: 0 } .pictures { display: block } .about { display: none } .empty { font-size: 0; padding: 0 }" });
  await page.waitForFunction(() => document.querySelectorAll("figure canvas").length === 100);
  for (const n of [0, 50, 99]) assert.deepEqual(await colorAt(page, `figure[data-tile="${n}"] canvas`), [n, 0, 0]);
  const withWebGl = await page.evaluate(() => [...document.querySelectorAll("canvas")].filter((one) => !one.getContext("2d")).length);
  assert.equal(withWebGl, 1);
});

void test("without WebGL or without script, the still pictures stay", async (t) => {
  const page = await visit(t, paintsPage, { before: () => (HTMLCanvasElement.prototype.getContext = () => null) });
  await page.getByText("no WebGL 2").waitFor();
  assert.equal(await page.locator("img:visible").count(), 3);
  await page.getByLabel("Search").fill("clock");
  assert.equal(await page.locator("img:visible").count(), 1);

  const plain = await visit(t, paintsPage, { javaScriptEnabled: false });
  assert.equal(await plain.locator("img:visible").count(), 3);
});

void test("users' text stays text, even without the page's policy", async (t) => {
  const markup = "</script><img/src/onerror='window.ran()'>";
  const file = "<img src onerror=ran()>.material";
  const pass = (id: string) => technique(id, `// ${markup}\nu_tint = 1, 1, 1\nu_gain = 1\nu_none = 1, 1 // ${markup}`);
  const id = markup.replace("=", "&#61;");
  write({ [`game/res/${file}`]: material(id, pass(id), pass("<b>")) });
  const page = await visit(t, gallery([`game/res/${file}`, ...small]), { bypassCSP: true });
  await page.getByLabel("u_gain", { exact: true }).fill("0.5");

  assert.equal(await page.locator("#shown").textContent(), id);
  assert.deepEqual(await page.getByLabel("Technique").locator("option").allTextContents(), [id, "<b>"]);
  assert.equal(await page.locator(".row", { hasText: "u_tint" }).getAttribute("title"), markup);
  assert.ok((await page.locator(".checks").textContent())?.includes(markup));
  assert.ok((await page.locator("footer pre").textContent())?.includes(file));
  assert.equal(await page.locator("[onerror], img:not([src^='data:image/png'])").count(), 0);
});

void test("in an editor's panel, a new page carries on where the last one was", async (t) => {
  const before = () => {
    const getState = () => JSON.parse(sessionStorage.getItem("state") ?? "null") as unknown;
    const setState = (state: unknown) => sessionStorage.setItem("state", JSON.stringify(state));
    Object.assign(window, { acquireVsCodeApi: () => ({ getState, setState }) });
  };
  const page = await openLive(t, "Open lamp night", { before });
  await page.keyboard.press("ArrowLeft");
  await page.getByLabel("Mesh").selectOption("torus");
  const shown = await pixelsOf(page, "#live");
  await page.waitForFunction(() => sessionStorage.getItem("state")?.includes("torus"));
  await page.reload();
  await page.waitForSelector("body[data-state=live]");
  assert.ok(shown.equals(await pixelsOf(page, "#live")));
});

void test("the library's example runs from the desktop's source", async (t) => {
  const page = await visit(t, join(process.env.MATC_EXAMPLES ?? "", "pond.html"), { viewport: { width: 800, height: 500 } });
  await page.waitForFunction(() => document.querySelector("canvas")?.width === 800);
  await page.evaluate(() => new Promise(requestAnimationFrame));
  // The colours that pond.cpp gives the sky and the sun.
  assert.deepEqual(await colorAt(page, "#canvas", 0.02, 0.02), [153, 204, 255]);
  const [red = 0, green = 0, blue = 0] = await colorAt(page, "#canvas", 660 / 800, 90 / 500);
  assert.ok(Math.hypot(red - 255, green - 0.85 * 255, blue - 0.3 * 255) < 2);
});
