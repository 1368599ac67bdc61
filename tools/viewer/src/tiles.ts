import { make, messageOf, textOf } from "./dom";
import type { Engine } from "./engine";

const frameMilliseconds = 30;

/** A figure of the gallery that the viewer can show: one technique of a card's material. */
export interface Tile {
  /** Its place in the bundle. */
  index: number;
  figure: HTMLElement;
  card: HTMLElement;
  title: string;
  file: string;
  technique: string;
  /** How often the context was lost while it was being drawn. */
  losses: number;
}

export function findTiles(): Tile[] {
  return [...document.querySelectorAll("article")].flatMap((card) =>
    [...card.querySelectorAll<HTMLElement>("figure[data-tile]")].map((figure) => ({
      index: Number(figure.dataset.tile),
      figure,
      card,
      title: textOf(card, "h2"),
      file: card.querySelector(".file")?.textContent ?? "",
      technique: textOf(figure, "figcaption"),
      losses: 0,
    })),
  );
}

/** A shader that never ends makes the browser reset the context, and would do so again and again. */
export function isGivenUp(tile: Tile): boolean {
  return tile.losses >= 3;
}

/** Draws the tiles that have no still picture, or an outdated one: those in sight, a few to a frame. */
export class Thumbnails {
  private readonly due = new Set<Tile>();
  private readonly inSight = new Set<Element>();
  private last?: Tile;
  private frame?: number;
  private isPaused = false;

  constructor(
    private readonly engine: Engine,
    tiles: Tile[],
  ) {
    const observer = new IntersectionObserver(
      (entries) => {
        for (const { target, isIntersecting } of entries) this.inSight[isIntersecting ? "add" : "delete"](target);
        this.schedule();
      },
      { rootMargin: "300px" },
    );
    for (const tile of tiles) {
      observer.observe(tile.figure);
      const empty = tile.figure.querySelector(".empty");
      if (!empty) continue;
      empty.textContent = "Drawing…";
      this.due.add(tile);
    }
    engine.addEventListener("lost", () => {
      if (!this.last) return;
      ++this.last.losses;
      this.due.add(this.last);
    });
    engine.addEventListener("restored", () => this.schedule());
  }

  /** While the engine shows something else. */
  pause(): void {
    this.isPaused = true;
    this.last = undefined;
  }

  resume(outdated: Iterable<Tile>): void {
    this.isPaused = false;
    for (const tile of outdated) this.due.add(tile);
    this.schedule();
  }

  private schedule(): void {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = undefined;
      for (const end = performance.now() + frameMilliseconds; performance.now() < end; ) {
        if (this.isPaused || this.engine.isLost) return;
        this.last = [...this.due].find((tile) => this.inSight.has(tile.figure));
        if (!this.last) return;
        this.due.delete(this.last);
        this.paint(this.last);
      }
      this.schedule();
    });
  }

  private paint(tile: Tile): void {
    const { view, size } = this.engine.description;
    const empty = tile.figure.querySelector(".empty");
    try {
      if (isGivenUp(tile)) throw new Error("Drawing it stops the graphics driver.");
      const panel = this.engine.ask({ verb: "open", tile: tile.index });
      if (!panel.drawable) throw new Error(panel.problems[0]);
      this.engine.draw(view, size);
      const picture = make("canvas", { width: size[0], height: size[1], role: "img", "aria-label": tile.title });
      picture.getContext("2d")?.drawImage(this.engine.canvas, 0, 0);
      if (this.engine.isLost) return;
      (empty ?? tile.figure.querySelector("canvas"))?.remove();
      tile.figure.prepend(picture);
    } catch (error) {
      empty?.classList.add("error");
      empty?.replaceChildren(messageOf(error));
    }
  }
}
