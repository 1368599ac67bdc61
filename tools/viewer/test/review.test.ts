import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";

import { scratch, visit, write } from "./browser";

const remark = "// </table></script><img src=x onerror=alert(1)>";

write({
  "old/glow.frag": "void main() { gl_FragColor = vec4(1.0, 0.0, 0.0, 1.0); }\n",
  "new/glow.frag": `${remark}\nvoid main() { gl_FragColor = vec4(0.0, 0.0, 1.0, 1.0); }\n`,
});

void test("the wipe of a review follows the mouse and the keys, and a shader's text stays text", async (t) => {
  execFileSync(process.env.MATC ?? "matc", ["review", "new", "--against", "old", "--size", "32", "-q", "-o", "review.html"], { cwd: scratch });
  const page = await visit(t, join(scratch, "review.html"));
  const hidden = (): Promise<string> => page.locator(".wipe .after").evaluate((side) => getComputedStyle(side).clipPath);
  const box = await page.getByRole("slider").boundingBox();
  assert.ok(box);
  assert.equal(box.height, box.width);

  await page.mouse.move(box.x + box.width / 2, box.y + 20);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width / 4, box.y + 40);
  await page.mouse.up();
  assert.match(await hidden(), / 25%\)$/);
  await page.keyboard.press("ArrowRight");
  assert.match(await hidden(), / 26%\)$/);

  await page.getByText("Side by side").click();
  assert.equal(await hidden(), "none");
  assert.equal(await page.locator(".diff .new td:last-child").first().textContent(), remark);
  assert.equal(await page.locator("img").count(), 2);
});
