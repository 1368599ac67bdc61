// The game's two homes behind one interface. It runs with --step, so each press of "." is one frame.
import { execFileSync, spawn } from "node:child_process";
import { EventEmitter, on, once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { TestContext } from "node:test";

import { visit } from "../browser";
import { Picture } from "./art";

export type Key = "Left" | "Right" | "Up" | "Down" | "space" | "period";

/** Places and sizes are in the display's pixels, of which the window has 800 by 500 at first. */
export interface Player {
  /** The next line that the game prints. */
  line(): Promise<string>;
  key(key: Key, down: boolean): Promise<void> | void;
  point(x: number, y: number): Promise<void> | void;
  click(): Promise<void> | void;
  wheelDown(): Promise<void> | void;
  resize(width: number, height: number): Promise<void> | void;
  look(): Promise<Picture> | Picture;
}

function linesOf(source: EventEmitter): () => Promise<string> {
  const lines = on(source, "line");
  return async () => String(((await lines.next()).value as unknown[])[0]);
}

export async function onDesktop(test: TestContext): Promise<Player> {
  const server = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-nocursor", "-screen", "0", "1400x900x24"]);
  const display = await linesOf(createInterface(server.stdout))();
  const env = { ...process.env, DISPLAY: `:${display}`, XDG_SESSION_TYPE: "x11", WAYLAND_DISPLAY: undefined };
  const game = spawn(process.env.MATC_GAME ?? "game", ["--step"], { env });
  const ended = once(game, "close");
  test.after(async () => {
    game.kill();
    await ended;
    server.kill();
  });
  const output = createInterface(game.stdout);
  createInterface(game.stderr).on("line", (line) => output.emit("line", line));
  void ended.then(() => output.emit("line", "The game has ended."));

  const xdotool = (...words: (string | number)[]) => void execFileSync("xdotool", words.map(String), { env });
  const onWindow = ["search", "--name", "The Hoard"];
  return {
    line: linesOf(output),
    key: (key, down) => xdotool(down ? "keydown" : "keyup", "--delay", 0, key),
    point: (x, y) => xdotool(...onWindow, "mousemove", "--window", "%1", x, y),
    click: () => xdotool("click", 1),
    wheelDown: () => xdotool("click", 5),
    resize: (width, height) => xdotool(...onWindow, "windowsize", "--sync", "%1", width, height),
    look: () => new Picture(execFileSync("import", ["-silent", "-window", "The Hoard", "-quality", "10", "png:-"], { env, maxBuffer: Infinity })),
  };
}

export async function inChromium(test: TestContext, density: number): Promise<Player> {
  const output = new EventEmitter();
  const line = linesOf(output);
  const page = await visit(test, join(process.env.MATC_EXAMPLES ?? "", "game.html"), {
    viewport: { width: 800 / density, height: 500 / density },
    deviceScaleFactor: density,
    query: "?--step",
    onLog: (text) => output.emit("line", text),
  });
  const names = { Left: "ArrowLeft", Right: "ArrowRight", Up: "ArrowUp", Down: "ArrowDown", space: "Space", period: "Period" };
  return {
    line,
    key: (key, down) => (down ? page.keyboard.down(names[key]) : page.keyboard.up(names[key])),
    point: (x, y) => page.mouse.move(x / density, y / density),
    async click() {
      await page.mouse.down();
      await page.mouse.up();
    },
    async wheelDown() {
      // The browser passes a turn of the wheel on in its own time.
      const arrived = page.evaluate(() => new Promise((done) => addEventListener("wheel", () => done(0))));
      await page.evaluate(() => "listening");
      await page.mouse.wheel(0, 100 * density);
      await arrived;
    },
    async resize(width, height) {
      await page.setViewportSize({ width: width / density, height: height / density });
      await page.waitForFunction((wide) => document.querySelector("canvas")?.clientWidth === wide, width / density);
    },
    look: async () => new Picture(await page.screenshot()),
  };
}
