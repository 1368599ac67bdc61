// Text only ever becomes text nodes and attributes, never markup.

type Attributes = Record<string, string | number>;

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

export function button(text: string, action: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const element = make("button", { type: "button", ...attributes }, text);
  element.addEventListener("click", action);
  return element;
}

/** A button that shows a picture from viewer.css. */
export function iconButton(icon: string, name: string, action: () => void): HTMLButtonElement {
  return button("", action, { class: `icon ${icon}`, "aria-label": name, title: name });
}

export function field(attributes: Attributes, take: (input: HTMLInputElement) => void, on = "input"): HTMLInputElement {
  const input = make("input", attributes);
  input.addEventListener(on, () => take(input));
  return input;
}

export function setOptions(menu: HTMLSelectElement, options: string[]): void {
  menu.replaceChildren(...options.map((option) => make("option", {}, option)));
}

export function select(name: string, options: string[], take: (index: number) => void): HTMLSelectElement {
  const menu = make("select", { "aria-label": name });
  setOptions(menu, options);
  menu.addEventListener("change", () => take(menu.selectedIndex));
  return menu;
}

export function row(label: string, ...widgets: Node[]): HTMLElement {
  return make("div", { class: "row" }, make("span", { class: "name" }, label), make("div", {}, ...widgets));
}

export function section(title: string, isOpen: boolean, ...children: Node[]): HTMLDetailsElement {
  const details = make("details", { class: "section" }, make("summary", {}, title), ...children);
  details.open = isOpen;
  return details;
}

export function textOf(parent: Element, selector: string): string {
  return parent.querySelector(selector)?.firstChild?.textContent ?? "";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
