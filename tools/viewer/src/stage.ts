import { iconButton, make, messageOf } from "./dom";
import type { Engine } from "./engine";
import { steer } from "./orbit";
import type { Pair, View } from "./protocol";
import { slider } from "./widgets";

const longestSide = 2048;
const turnDegreesPerSecond = 30;

/** The live picture, with the camera and the clock. It draws only when the picture would differ. */
export class Stage {
  readonly element: HTMLElement;
  readonly view: View;
  isPlaying = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  private isTurning = false;
  private isLive = false;
  private isAnimated = false;
  private frame?: number;
  private lastFrameAt?: number;

  private readonly surface: HTMLElement;
  private readonly cover = make("div", { class: "cover", hidden: "" });
  private readonly play = iconButton("play", "Play", () => this.setPlaying(!this.isPlaying));
  private readonly turn = iconButton("turn", "Turntable", () => {
    this.isTurning = !this.isTurning;
    this.redraw();
  });
  private readonly clock = slider("Time", [0, 10], false, (seconds) => {
    this.view.seconds = seconds;
    this.setPlaying(false);
  });

  constructor(private readonly engine: Engine) {
    this.view = structuredClone(engine.description.view);
    const keys = "Arrows turn it, + and − zoom, 0 starts again, Space plays";
    this.surface = make(
      "div",
      { class: "surface", tabindex: 0, role: "application", "aria-label": `Live picture. ${keys}`, autofocus: "" },
      engine.canvas,
      make("p", { class: "keys" }, keys),
      this.cover,
    );
    const recenter = () => {
      this.view.orbit = structuredClone(engine.description.view.orbit);
      this.redraw();
    };
    const bar = [this.play, this.clock.element, this.turn, iconButton("recenter", "Reset the camera", recenter)];
    this.element = make("div", { class: "stage" }, this.surface, make("div", { class: "bar" }, ...bar));

    steer(this.surface, this.view, () => this.redraw());
    this.surface.addEventListener("dblclick", recenter);
    this.surface.addEventListener("keydown", (event) => {
      if (event.key === "0") recenter();
      if (event.key !== " ") return;
      event.preventDefault();
      this.setPlaying(!this.isPlaying);
    });
    new ResizeObserver(() => this.redraw()).observe(this.surface);
  }

  focus(): void {
    this.surface.focus();
  }

  /** Shows the tile that the engine has open. */
  start(isAnimated: boolean): void {
    [this.isLive, this.isAnimated, this.cover.hidden] = [true, isAnimated, true];
    for (const input of [this.play, ...this.clock.element.querySelectorAll("input")]) input.disabled = !isAnimated;
    this.clock.element.title = isAnimated ? "Time, in seconds" : "This material does not change with time";
    this.redraw();
  }

  /** Shows why there is no live picture, over the still one if there is one. */
  stop(reason = "", still: Element | null = null): void {
    [this.isLive, this.cover.hidden] = [false, false];
    this.cover.replaceChildren(...(still ? [still.cloneNode()] : []), make("p", { role: "status" }, reason));
  }

  redraw(): void {
    this.frame ??= requestAnimationFrame((now) => this.draw(now));
  }

  private setPlaying(isPlaying: boolean): void {
    this.isPlaying = isPlaying;
    this.redraw();
  }

  private draw(now: number): void {
    const plays = this.isPlaying && this.isAnimated;
    // A hidden tab has no frames, and its time stands still.
    const elapsed = Math.min((now - (this.lastFrameAt ?? now)) / 1000, 0.5);
    this.frame = this.lastFrameAt = undefined;
    if (!this.isLive || this.engine.isLost) return;
    if (plays) this.view.seconds += elapsed;
    if (this.isTurning) this.view.orbit.yaw = (this.view.orbit.yaw + elapsed * turnDegreesPerSecond) % 360;
    this.play.ariaPressed = String(plays);
    this.turn.ariaPressed = String(this.isTurning);
    this.clock.show(Math.round(this.view.seconds * 100) / 100);
    try {
      this.engine.draw(this.view, this.size());
    } catch (error) {
      this.stop(messageOf(error));
      return;
    }
    if (!plays && !this.isTurning) return;
    this.lastFrameAt = now;
    this.redraw();
  }

  private size(): Pair {
    const { clientWidth: width, clientHeight: height } = this.surface;
    const scale = Math.min(devicePixelRatio, 2, longestSide / Math.max(width, height, 1));
    return [Math.max(Math.round(width * scale), 1), Math.max(Math.round(height * scale), 1)];
  }
}
