// Plays docs/examples/game.cpp. The numbers here are that file's, and the colours are the art's.
import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";

import { grid, ground, type Picture, placeOf, type Point, sprite, type Texel, text } from "./art";
import { inChromium, type Key, onDesktop, type Player } from "./players";

const VIEW = { width: 400, height: 250 };
const LIST = { left: 314, low: 156, width: 76, height: 72 };
const ROW = { plain: [58, 66, 96], sought: [42, 120, 176], found: [39, 102, 79] };
/** 80 units a second, for a tenth of one. */
const STRIDES: Partial<Record<Key, Point>> = { Left: [-8, 0], Right: [8, 0], Up: [0, 8], Down: [0, -8] };

const gap = (a: number[], b: number[]) => Math.hypot(...a.map((channel, at) => channel - (b[at] ?? NaN)));
const share = <Item>(items: Item[], holds: (item: Item) => boolean) => items.filter(holds).length / items.length;

/** One picture of the game, which is asked in the game's units. */
class Shot {
  constructor(
    readonly picture: Picture,
    readonly hero: Point,
    readonly frame: number,
  ) {}

  hud([x, y]: Point): number[] {
    const { width, height } = this.picture;
    const scale = Math.min(width / VIEW.width, height / VIEW.height);
    return this.picture.at(width / 2 + (x + 0.5 - VIEW.width / 2) * scale, height / 2 - (y + 0.5 - VIEW.height / 2) * scale);
  }

  /** The hero is in the middle. */
  world([x, y]: Point): number[] {
    return this.hud([x - this.hero[0] + VIEW.width / 2, y - this.hero[1] + VIEW.height / 2]);
  }

  hudShows(texels: Texel[]): boolean {
    return share(texels, ({ at, color }) => gap(color, this.hud(at)) < 2) === 1;
  }

  /** The frame that a clip has reached, at 7 a second. */
  of(clip: string): string {
    return `${clip}_${Math.floor(this.frame * 0.7) % 4}`;
  }

  /** Where two pictures differ plainly, the share in which the screen is nearer to the first, bloom or no bloom. */
  prefers(first: Texel[], second: Texel[]): number {
    const others = new Map(second.map(({ at, color }) => [String(at), color]));
    const rivals = first.map((texel) => ({ ...texel, other: others.get(String(texel.at)) ?? texel.color }));
    const telling = rivals.filter(({ color, other }) => gap(color, other) > 90);
    assert.ok(telling.length >= 10, `only ${telling.length} texels tell the two apart`);
    return share(telling, ({ at, color, other }) => gap(color, this.world(at)) < gap(other, this.world(at)));
  }
}

class Session {
  private hero = placeOf("hero");
  private frame = 0;
  private window: Point = [800, 500];

  constructor(readonly player: Player) {}

  /** Any diagnostic would come in place of this line. */
  async awaitFrame(): Promise<void> {
    assert.equal(await this.player.line(), `frame ${++this.frame}`);
  }

  /** Draws so many frames, with a key held. */
  async run(frames: number, key?: Key): Promise<void> {
    const [x, y] = (key && STRIDES[key]) ?? [0, 0];
    if (key) await this.player.key(key, true);
    for (let left = frames; left > 0; --left) {
      await this.player.key("period", true);
      await this.player.key("period", false);
      await this.awaitFrame();
    }
    if (key) await this.player.key(key, false);
    this.hero = [this.hero[0] + x * frames, this.hero[1] + y * frames];
  }

  async shot(frames: number, key?: Key): Promise<Shot> {
    await this.run(frames, key);
    return new Shot(await this.player.look(), this.hero, this.frame);
  }

  async resize(width: number, height: number): Promise<void> {
    this.window = [width, height];
    await this.player.resize(width, height);
  }

  async pointAt([x, y]: Point): Promise<void> {
    const [width, height] = this.window;
    const scale = Math.min(width / VIEW.width, height / VIEW.height);
    await this.player.point(Math.round(width / 2 + (x - VIEW.width / 2) * scale), Math.round(height / 2 - (y - VIEW.height / 2) * scale));
  }
}

/** The ground under the hero's feet is where it should be, and not a unit to any side. */
function assertScrolled(shot: Shot): void {
  const patch = ground(grid(shot.hero[0] - 120, shot.hero[1] - 100, 240, 70));
  const fit = (right: number, up: number) => share(patch, ({ at, color }) => gap(color, shot.world([at[0] + right, at[1] + up])) < 2);
  assert.ok(fit(0, 0) > 0.3, `${fit(0, 0)} of the ground fits`);
  for (const [right, up] of grid(-1, -1, 3, 3)) assert.ok((!right && !up) || fit(right, up) < fit(0, 0));
}

/** The colour at the right end of the row that is drawn in this place, from the top. */
const rowPlace = (place: number): Point => [LIST.left + LIST.width - 3, LIST.low + LIST.height - 4 - 16 * place];
const rowName = (name: string, place: number, scroll = 0) => text(name, [LIST.left + 22, LIST.low + LIST.height - 8 - 16 * place + scroll]);
const title = text("The hoard", [325, 236]).map(({ at, color }) => ({ at, color: [255, 200, 69].map((tint, k) => (tint * (color[k] ?? 0)) / 255) }));

async function play(t: TestContext, player: Player): Promise<void> {
  const game = new Session(player);
  await game.awaitFrame();
  await game.pointAt([200, 30]);
  const start = await game.shot(1);

  await t.test("text is sharp to the display's pixel", () => {
    assert.deepEqual([start.picture.width, start.picture.height], [800, 500]);
    assert.ok(start.hudShows(text("Score 0", [8, 239])));
  });

  await t.test("the bloom lights the ground around a lamp, and less further off", () => {
    const [x, y] = [388, 244 + 16]; // The flame of the lamp to the dragon's right.
    const added = (away: number) => ground([[x + away, y]]).map(({ at, color }) => (start.world(at)[0] ?? 0) - (color[0] ?? 0))[0] ?? 0;
    assert.ok(added(7) > 10 && added(7) > added(14) && added(14) > 0, `${added(7)}, ${added(14)}`);
    assert.equal(added(50), 0);
  });

  await t.test("the dragon moves, and is back in its pose after the two seconds of its clip", async () => {
    const [x, y] = placeOf("dragon");
    const outline = (shot: Shot) => grid(x - 45, y + 15, 90, 50).map((at) => shot.world(at)).map(([red = 0, , blue = 0]) => red > blue + 40);
    const moved = (shot: Shot) => {
      const before = outline(start);
      return outline(shot).filter((inside, at) => inside !== before[at]).length;
    };
    assert.ok(share(outline(start), Boolean) > 0.2);
    assert.ok(moved(await game.shot(10)) > 200);
    assert.ok(moved(await game.shot(10)) < 20);
  });

  await t.test("the world scrolls, and whoever stands lower is in front, in the frame that is due", async () => {
    assertScrolled(start);
    const bunny = placeOf("bunny");
    const behind = await game.shot(3, "Right");
    assert.deepEqual(behind.hero, [bunny[0], bunny[1] + 8]);
    assertScrolled(behind);
    assert.equal(behind.prefers(sprite(behind.of("bunny"), bunny), sprite(behind.of("walk"), behind.hero)), 1);

    await game.run(2, "Right");
    await game.run(2, "Down");
    const before = await game.shot(2, "Left");
    assert.deepEqual(before.hero, [bunny[0], bunny[1] - 8]);
    assertScrolled(before);
    const hero = sprite(before.of("walk"), before.hero, true);
    assert.equal(before.prefers(hero, sprite(before.of("bunny"), bunny)), 1);
    assert.ok(before.prefers(hero, sprite(`walk_${(Number(before.of("").slice(1)) + 1) % 4}`, before.hero, true)) > 0.9);
  });

  await t.test("a treasure scores 100, and is ticked off", async () => {
    assert.deepEqual(start.hud(rowPlace(0)), ROW.plain);
    const shot = await game.shot(4, "Down");
    assert.ok(shot.hudShows(text("Score 100", [8, 239])) && !start.hudShows(text("Score 100", [8, 239])));
    assert.ok(shot.hudShows(text("You found the key!", [8, 10])));
    assert.deepEqual(shot.hud(rowPlace(0)), ROW.found);
  });

  await t.test("a slime that is hit turns white, and the hero does not", async () => {
    // It comes at 4 units a frame once the hero is within 70, as for the last four of these.
    const near = await game.shot(6, "Right");
    const [x, y] = [placeOf("slime")[0] - 4 * 4, near.hero[1]];
    const white = (shot: Shot, texels: Texel[]) => share(texels, ({ at }) => gap([255, 255, 255], shot.world(at)) < 2);
    assert.equal(white(near, sprite(near.of("slime"), [x, y], true)), 0);
    // It recoils at 350 units a second for each second of hurt, of which 0.3 are left.
    const hit = await game.shot(1, "space");
    assert.ok(white(hit, sprite(hit.of("slime"), [Math.floor(x + 350 * 0.3 * 0.1), y], true)) > 0.9);
    assert.ok(white(hit, sprite(hit.of("hero"), hit.hero)) < 0.05);
  });

  await t.test("the list scrolls within its clip, and its panel keeps its corners", async () => {
    assert.ok(start.hudShows([...rowName("key", 0), ...rowName("goblet", 3)]));
    await game.pointAt(rowPlace(2));
    await player.wheelDown();
    await player.wheelDown();
    const shot = await game.shot(1);
    assert.ok(shot.hudShows([...rowName("ruby", 2, 32), ...rowName("pearl", 5, 32)]));
    // Rows now reach past both ends. Above is the title, and below the border, stretched from the art's middle.
    assert.ok(shot.hudShows(title));
    const panel = sprite("panel", [308, 150]);
    const border = panel.filter(({ at }) => at[0] === 316 && at[1] < 154);
    const stretched = border.flatMap(({ at, color }) => grid(LIST.left, at[1], LIST.width, 1).map((place) => ({ at: place, color })));
    const corner = sprite("panel", [380, 230]).filter(({ at }) => at[0] >= 390 && at[1] >= 240);
    assert.ok(shot.hudShows([...stretched, ...corner, ...panel.filter(({ at }) => at[0] < 314 && at[1] < 156)]));
    const outside = [...grid(LIST.left, LIST.low - 30, LIST.width, 30), ...grid(LIST.left, LIST.low + LIST.height, LIST.width, 22)];
    assert.equal(share(outside, (at) => gap(ROW.plain, shot.hud(at)) === 0), 0);
    assert.deepEqual(shot.hud([rowPlace(0)[0], LIST.low]), ROW.plain);
  });

  await t.test("a click picks a row, but not one that is cut away, and the arrow shows the way", async () => {
    await game.pointAt(rowPlace(1));
    await player.click();
    await game.run(1);
    await game.pointAt(rowPlace(5));
    await player.click();
    const shot = await game.shot(1);
    assert.deepEqual(shot.hud(rowPlace(1)), ROW.sought);
    // That row is now the goblet's. The cyan arrow's middle is 21 units towards it, from 8 above the hero's feet.
    const [x, y] = shot.hero;
    const turn = Math.atan2(placeOf("goblet")[1] - y, placeOf("goblet")[0] - x);
    const [red = 0, , blue = 0] = shot.world([x + 21 * Math.cos(turn) - 0.5, y + 8 + 21 * Math.sin(turn) - 0.5]);
    assert.ok(blue >= 240 && red < blue);
  });

  await t.test("a window of another shape has bars, and picks as before", async () => {
    for (const [width, height, place] of [[1000, 500, 2], [400, 350, 3]] as const) {
      await game.resize(width, height);
      await game.run(1);
      await game.pointAt(rowPlace(place));
      await player.click();
      const shot = await game.shot(1);
      assert.deepEqual([shot.picture.width, shot.picture.height], [width, height]);
      const bars = width > 800 ? [...grid(-50, 0, 50, 250), ...grid(400, 0, 50, 250)] : [...grid(0, -50, 400, 50), ...grid(0, 250, 400, 50)];
      assert.equal(share(bars, (at) => gap([0, 0, 0], shot.hud(at)) === 0), 1);
      assert.equal(share(grid(0, 0, 400, 250), (at) => gap([0, 0, 0], shot.hud(at)) === 0), 0);
      assert.deepEqual(shot.hud(rowPlace(place)), ROW.sought);
      assert.ok(shot.hudShows(title));
    }
  });
}

const timeout = 600_000;
void test("on the desktop", { timeout }, async (t) => play(t, await onDesktop(t)));
void test("in Chromium, at twice the density", { timeout }, async (t) => play(t, await inChromium(t, 2)));
