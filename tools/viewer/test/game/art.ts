// The game's own files, read apart from the library: they say what its pictures must hold.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

export type Point = [x: number, y: number];

/** An opaque texel, and where it lies in the world or the design: by its bottom left corner, y up. */
export interface Texel {
  at: Point;
  color: number[];
}

export class Picture {
  readonly width: number;
  readonly height: number;
  private readonly rgba: Buffer;

  constructor(png: Buffer) {
    [this.width, this.height] = [png.readUInt32BE(16), png.readUInt32BE(20)];
    this.rgba = execFileSync("convert", ["png:-", "-depth", "8", "rgba:-"], { input: png, maxBuffer: Infinity });
  }

  /** Red, green and blue, by pixels from the top left. Nothing where it is not opaque. */
  at(x: number, y: number): number[] {
    const start = (Math.floor(y) * this.width + Math.floor(x)) * 4;
    return this.rgba[start + 3] === 255 ? [...this.rgba.subarray(start, start + 3)] : [];
  }
}

const read = (name: string) => readFileSync(`../../docs/examples/res/game/${name}`);

/** The whole numbers of a rectangle. */
export function grid(left: number, low: number, width: number, height: number): Point[] {
  return Array.from({ length: width * height }, (_, at) => [left + (at % width), low + Math.floor(at / width)]);
}

export function placeOf(name: string): Point {
  const [, x, y] = new RegExp(`^${name} (\\S+) (\\S+)`, "m").exec(String(read("level.txt"))) ?? [];
  return [Number(x), Number(y)];
}

const groundImage = new Picture(read("ground.png"));

export function ground(places: Point[]): Texel[] {
  return places.map((at) => ({ at, color: groundImage.at(at[0], groundImage.height - 1 - at[1]) }));
}

type Box = Record<"x" | "y" | "w" | "h", number>;
const sheetImage = new Picture(read("sheet.png"));
const sheet = JSON.parse(String(read("sheet.json"))) as {
  frames: Record<string, Record<"frame" | "spriteSourceSize" | "sourceSize" | "pivot", Box> & { rotated: boolean }>;
};

/** A frame of the sheet, with its pivot at a place. */
export function sprite(name: string, [x, y]: Point, flipped = false): Texel[] {
  const { frame, rotated, spriteSourceSize: trim, sourceSize: size, pivot } = sheet.frames[name] ?? assert.fail(name);
  return grid(0, 0, frame.w, frame.h)
    .map(([i, j]): Texel => {
      const right = trim.x + i - Math.round(pivot.x * size.w);
      return {
        at: [x + (flipped ? -1 - right : right), y + Math.round(pivot.y * size.h) - trim.y - j - 1],
        color: rotated ? sheetImage.at(frame.x + frame.h - 1 - j, frame.y + i) : sheetImage.at(frame.x + i, frame.y + j),
      };
    })
    .filter(({ color }) => color.length > 0);
}

const fontImage = new Picture(read("font.png"));

/** A line of text, by the middle of its left side. */
export function text(words: string, [left, middle]: Point): Texel[] {
  const font = String(read("font.fnt"));
  const top = middle + Number(/lineHeight=(\d+)/.exec(font)?.[1]) / 2;
  let pen = left;
  return words.split("").flatMap((letter) => {
    const line = new RegExp(`^char id=${letter.charCodeAt(0)} .*`, "m").exec(font)?.[0] ?? assert.fail(letter);
    const value = (key: string) => Number(new RegExp(` ${key}=(\\d+)`).exec(line)?.[1]);
    const texels = grid(0, 0, value("width"), value("height")).map(
      ([i, j]): Texel => ({ at: [pen + i, top - value("yoffset") - j - 1], color: fontImage.at(value("x") + i, value("y") + j) }),
    );
    pen += value("xadvance");
    return texels.filter(({ color }) => color.length > 0);
  });
}
