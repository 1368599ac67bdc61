import { iconButton, make, row, section } from "./dom";
import type { Control, Group, Panel, Place, Request } from "./protocol";
import { widgetFor } from "./widgets";

const titles: [Group, string][] = [
  ["values", "Values"],
  ["standIns", "Set by the game"],
  ["textures", "Textures"],
  ["state", "Render state"],
  ["shaders", "Shaders"],
];

/** The controls of the open tile, pass by pass. */
export class Values {
  readonly element = make("div", { class: "values" });
  private shape = "";
  private shows: ((panel: Panel) => void)[] = [];
  private readonly isOpen = new Map<Group, boolean>([
    ["values", true],
    ["standIns", true],
  ]);

  constructor(private readonly ask: (request: Request) => void) {}

  clear(): void {
    this.shape = "";
    this.element.replaceChildren();
  }

  show(panel: Panel): void {
    const shapeOf = ({ label, widget, numbers }: Control) => [label, widget, numbers.length];
    const shape = JSON.stringify(panel.passes.map((pass) => titles.map(([group]) => pass[group].map(shapeOf))));
    if (shape !== this.shape) this.build(panel);
    this.shape = shape;
    for (const show of this.shows) show(panel);
  }

  private build({ passes }: Panel): void {
    const focused = this.element.querySelector<HTMLElement>(".row:focus-within")?.dataset.key;
    this.shows = [];
    this.element.replaceChildren();
    passes.forEach((controls, pass) => {
      if (passes.length > 1) this.element.append(make("h3", {}, controls.name));
      for (const [group, title] of titles) {
        const rows = controls[group].map((control, index) => this.makeRow(control, { pass, group, index }));
        if (rows.length === 0) continue;
        const folder = section(title, this.isOpen.get(group) ?? false, ...rows);
        folder.addEventListener("toggle", () => this.isOpen.set(group, folder.open));
        this.element.append(folder);
        const again = rows.find((one) => one.dataset.key === focused);
        again?.querySelector<HTMLElement>("input, select, button")?.focus();
      }
    });
  }

  private makeRow(control: Control, place: Place): HTMLElement {
    const widget = widgetFor(control, (value) => this.ask({ verb: "set", place, value }));
    const element = row(control.label, widget.element);
    const revert = iconButton("revert", `Revert ${control.label}`, () => {
      element.querySelector<HTMLElement>("input, select")?.focus();
      this.ask({ verb: "revert", place });
    });
    element.append(revert);
    element.title = control.help;
    element.dataset.key = `${place.pass} ${place.group} ${control.label}`;
    this.shows.push(({ passes }) => {
      const now = passes[place.pass]?.[place.group][place.index] ?? control;
      widget.show(now);
      revert.hidden = !now.changed;
      element.classList.toggle("changed", now.changed);
      element.classList.toggle("unused", now.unused);
    });
    return element;
  }
}
