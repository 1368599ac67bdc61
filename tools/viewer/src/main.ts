// Brings to life the gallery that tools/matc/preview/output/gallery.cpp wrote. If it cannot, the still pictures stay.
import { button, make, messageOf } from "./dom";
import { Engine } from "./engine";
import { addSearch } from "./search";
import { findTiles } from "./tiles";
import { type Outlook, Viewer } from "./viewer";
import style from "./viewer.css";

/** In a panel of VS Code, which replaces the page whenever a file is saved. */
declare const acquireVsCodeApi: (() => { getState(): Outlook | undefined; setState(state: Outlook): void }) | undefined;

async function goLive(): Promise<void> {
  const tiles = findTiles();
  const bundle = document.getElementById("bundle");
  if (tiles.length === 0 || !bundle) return;
  const canvas = make("canvas", { id: "live" });
  const dialog = make("dialog", { "aria-labelledby": "shown" }, canvas);
  document.body.append(dialog);
  const engine = await Engine.start(canvas, bundle.textContent);
  bundle.remove();

  const editor = typeof acquireVsCodeApi === "function" ? acquireVsCodeApi() : undefined;
  const earlier = editor?.getState();
  const viewer = new Viewer(dialog, engine, tiles, earlier);
  if (editor) setInterval(() => editor.setState(viewer.outlook()), 250);
  for (const tile of tiles) {
    tile.figure.querySelector("img")?.removeAttribute("tabindex");
    const name = `Open ${tile.title} ${tile.technique}`.trim();
    const open = () => {
      tile.losses = 0;
      viewer.open(tile);
    };
    tile.figure.append(button("", open, { class: "open", "aria-label": name }));
  }

  const was = earlier?.open;
  const same = tiles.filter(({ title, file }) => title === was?.title && file === was.file);
  const again = same.find(({ technique }) => technique === was?.technique) ?? same[0];
  if (again) viewer.open(again, was?.mesh);
  else if (document.querySelectorAll("article").length === 1) viewer.open(tiles[0]);
}

document.head.append(make("style", {}, style));
const header = document.querySelector("header") ?? document.body;
addSearch(header);
goLive().then(
  () => (document.body.dataset.state = "live"),
  (error: unknown) => {
    document.body.dataset.state = "still";
    header.append(make("p", { class: "notice" }, `There is no live view, because ${messageOf(error)}.`));
  },
);
