import { Changes } from "./changes";
import { iconButton, make, messageOf, row, section, select, setOptions } from "./dom";
import type { Engine } from "./engine";
import type { Panel, Request, View } from "./protocol";
import { Stage } from "./stage";
import { isGivenUp, Thumbnails, type Tile } from "./tiles";
import { Values } from "./values";
import { slider } from "./widgets";

/** What is worth keeping when the page is made again. */
export interface Outlook {
  view: View;
  isPlaying: boolean;
  /** Of the tile that is open. */
  open?: { title: string; file: string; technique: string; mesh?: string };
}

/** The dialog in which one tile is live. */
export class Viewer {
  private tile?: Tile;
  private readonly outdated = new Set<Tile>();
  private readonly chosenMeshes = new Map<Tile, string>();

  private readonly thumbnails: Thumbnails;
  private readonly stage: Stage;
  private readonly values = new Values((request) => this.change(request));
  private readonly changes = new Changes(() => {
    this.stage.focus();
    this.change({ verb: "revertAll" });
  });
  private readonly title = make("h2", { id: "shown" });
  private readonly file = make("p", { class: "file" });
  private readonly problems = make("div", { class: "problems", role: "status" });
  private readonly checks = make("div", { class: "checks" });
  private readonly technique = select("Technique", [], (index) => this.open(this.techniques()[index]));
  private readonly techniqueRow = row("Technique", this.technique);
  private readonly mesh: HTMLSelectElement;

  constructor(
    private readonly dialog: HTMLDialogElement,
    private readonly engine: Engine,
    private readonly tiles: Tile[],
    earlier?: Outlook,
  ) {
    this.thumbnails = new Thumbnails(engine, tiles);
    this.stage = new Stage(engine);
    Object.assign(this.stage.view, earlier?.view);
    this.stage.isPlaying = earlier?.isPlaying ?? this.stage.isPlaying;
    this.mesh = select("Mesh", engine.description.meshes, (mesh) => this.chooseMesh(mesh));

    const notices = [...document.querySelectorAll("header .notice")].map((notice) => notice.cloneNode(true));
    const rows = make("div", {}, this.problems, this.checks, this.makeViewSection(), this.values.element, ...notices);
    dialog.append(this.makeHeader(), this.stage.element, make("aside", {}, rows, this.changes.element));
    dialog.addEventListener("close", () => this.closed());
    engine.addEventListener("lost", () => {
      if (this.tile) ++this.tile.losses;
      this.values.element.inert = this.mesh.inert = true;
      this.showStill("The graphics were interrupted. The live picture returns when the browser allows.");
    });
    engine.addEventListener("restored", () => {
      this.values.element.inert = this.mesh.inert = false;
      this.open(this.tile);
    });
  }

  outlook(): Outlook {
    const { tile, stage } = this;
    const open = tile && { title: tile.title, file: tile.file, technique: tile.technique, mesh: this.chosenMeshes.get(tile) };
    return { view: stage.view, isPlaying: stage.isPlaying, open };
  }

  open(tile?: Tile, mesh?: string): void {
    if (!tile) return;
    if (tile !== this.tile) this.describe(tile);
    this.thumbnails.pause();
    if (!this.dialog.open) {
      // An inert dialog takes no focus as it opens, so an editor's panel leaves the keyboard with the text.
      this.dialog.inert = window !== window.top && !document.hasFocus();
      this.dialog.showModal();
      this.dialog.inert = false;
    }
    if (isGivenUp(tile) || this.engine.isLost) {
      this.showStill(isGivenUp(tile) ? "Drawing it stops the graphics driver." : "The graphics are interrupted.");
      return;
    }
    this.stage.stop();
    if (!this.ask({ verb: "open", tile: tile.index })) this.showStill("It cannot be drawn live.");
    const wanted = this.engine.description.meshes.indexOf(mesh ?? "");
    if (wanted >= 0) this.chooseMesh(wanted);
  }

  private makeHeader(): HTMLElement {
    const steps = [
      iconButton("previous", "Previous", () => this.step(-1)),
      iconButton("next", "Next", () => this.step(1)),
    ];
    const close = iconButton("close", "Close", () => this.dialog.close());
    return make("header", {}, make("div", {}, this.title, this.file), ...(this.tiles.length > 1 ? steps : []), close);
  }

  private makeViewSection(): HTMLElement {
    const { view } = this.stage;
    const backdrop = select("Backdrop", this.engine.description.backdrops, (index) => {
      view.backdrop = index;
      this.stage.redraw();
    });
    backdrop.selectedIndex = view.backdrop;
    const light = (name: string, key: keyof View["lighting"], low: number, high: number) => {
      const widget = slider(`Light ${name.toLowerCase()}`, [low, high], false, (value) => {
        widget.show((view.lighting[key] = value));
        this.stage.redraw();
      });
      widget.show(view.lighting[key]);
      return row(name, widget.element);
    };
    const lights = [light("Around", "azimuth", -180, 180), light("Above", "elevation", -89, 89), light("Strength", "intensity", 0, 3)];
    return make(
      "div",
      {},
      section("View", true, this.techniqueRow, row("Mesh", this.mesh), row("Backdrop", backdrop)),
      section("Light", false, ...lights),
    );
  }

  private techniques(): Tile[] {
    return this.tiles.filter(({ card }) => card === this.tile?.card);
  }

  private describe(tile: Tile): void {
    this.tile = tile;
    this.title.textContent = tile.title;
    this.file.textContent = tile.file;
    const techniques = this.techniques();
    setOptions(this.technique, techniques.map(({ technique }) => technique));
    this.technique.selectedIndex = techniques.indexOf(tile);
    this.techniqueRow.hidden = techniques.length < 2;
    const checks = tile.card.querySelectorAll("details.error, details.warning");
    this.checks.replaceChildren(...[...checks].map((check) => check.cloneNode(true)));
    this.problems.replaceChildren();
    this.values.clear();
  }

  /** Among the tiles that the search and the filter leave. */
  private step(by: number): void {
    const listed = this.tiles.filter((tile) => tile === this.tile || tile.card.offsetParent !== null);
    this.open(listed.at((listed.findIndex((tile) => tile === this.tile) + by) % listed.length));
  }

  private closed(): void {
    this.stage.stop();
    this.tile?.figure.querySelector("button")?.focus();
    this.tile = undefined;
    this.thumbnails.resume(this.outdated);
    this.outdated.clear();
  }

  private chooseMesh(mesh: number): void {
    if (!this.tile) return;
    this.chosenMeshes.set(this.tile, this.engine.description.meshes[mesh] ?? "");
    this.outdated.add(this.tile);
    this.ask({ verb: "mesh", mesh });
  }

  /** Other materials of the file may inherit it. */
  private change(request: Request): void {
    for (const tile of this.tiles) {
      if (tile.file === this.tile?.file) this.outdated.add(tile);
    }
    this.ask(request);
  }

  private ask(request: Request): boolean {
    try {
      this.show(this.engine.ask(request));
      return true;
    } catch (error) {
      this.showProblems([messageOf(error)]);
      return false;
    }
  }

  private show(panel: Panel): void {
    this.showProblems(panel.problems);
    this.mesh.selectedIndex = panel.mesh;
    this.values.show(panel);
    this.changes.show(panel);
    if (panel.drawable) this.stage.start(panel.animated);
    else this.showStill("WebGL cannot draw it as it is.");
  }

  private showProblems(lines: string[]): void {
    this.problems.replaceChildren(...lines.map((line) => make("p", {}, line)));
  }

  private showStill(reason: string): void {
    this.stage.stop(reason, this.tile?.figure.querySelector("img"));
  }
}
