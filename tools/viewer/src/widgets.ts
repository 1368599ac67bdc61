import { button, field, make, select } from "./dom";
import type { Control, Pair } from "./protocol";

/** It is made once and then shown each new value, so that it keeps the focus and the drag. */
export interface Widget<Value> {
  element: HTMLElement;
  show(value: Value): void;
}

type Change = (value: string | number[]) => void;

function numberField(name: string, take: (value: number) => void): Widget<number> {
  const element = field({ type: "number", step: "any", "aria-label": `${name}, as a number` }, () => {
    if (Number.isFinite(element.valueAsNumber)) take(element.valueAsNumber);
  });
  let text = "";
  element.addEventListener("blur", () => (element.value = text));
  return {
    element,
    show(value) {
      text = String(Number(value.toPrecision(6)));
      if (document.activeElement !== element) element.value = text;
    },
  };
}

/** With a field for the number. The range grows to hold what it is shown. */
export function slider(name: string, [low, high]: Pair, whole: boolean, take: (value: number) => void): Widget<number> {
  const step = whole ? 1 : Number(`1e${Math.floor(Math.log10((high - low || 1) / 100))}`);
  const range = field({ type: "range", min: low, max: high, step, "aria-label": name }, () => take(range.valueAsNumber));
  const number = numberField(name, take);
  return {
    element: make("div", { class: "slider" }, range, number.element),
    show(value) {
      const reach = 10 ** Math.ceil(Math.log10(Math.abs(value)));
      if (value < Number(range.min)) range.min = String(value < 0 ? -reach : 0);
      if (value > Number(range.max)) range.max = String(value > 0 ? reach : 0);
      range.valueAsNumber = value;
      number.show(value);
    },
  };
}

function colorField(name: string, take: (channels: number[]) => void): Widget<number[]> {
  const element = field({ type: "color", "aria-label": name }, () => {
    take([1, 3, 5].map((at) => parseInt(element.value.slice(at, at + 2), 16) / 255));
  });
  const byteOf = (channel: number) => Math.round(Math.min(Math.max(channel, 0), 1) * 255);
  return {
    element,
    show(channels) {
      element.value = `#${channels.map((channel) => byteOf(channel).toString(16).padStart(2, "0")).join("")}`;
    },
  };
}

/** Sliders for a number or a vector, a swatch for a colour, and fields for an array or a matrix. */
function numbersWidget(control: Control, change: Change): Widget<Control> {
  let { numbers } = control;
  const element = make("div", { class: "numbers" });
  const shows: (() => void)[] = [];
  const replace = (first: number, values: number[]) => change(numbers.map((old, at) => values[at - first] ?? old));
  const isColor = control.widget === "color";

  numbers.forEach((_, at) => {
    const component = at % control.rows;
    const letter = numbers.length > 4 ? String(at) : (isColor ? "rgba" : "xyzw").charAt(at);
    const name = numbers.length > 1 ? `${control.label} ${letter}` : control.label;
    if (isColor && component === 0) {
      const swatch = colorField(at === 0 ? control.label : name, (channels) => replace(at, channels));
      element.append(swatch.element);
      shows.push(() => swatch.show(numbers.slice(at, at + 3)));
    }
    const take = (value: number) => replace(at, [value]);
    const slides = isColor ? component === 3 : numbers.length <= 4;
    const widget = slides ? slider(name, control.ranges[at] ?? [0, 1], control.whole, take) : numberField(name, take);
    if (slides && numbers.length > 1) widget.element.dataset.letter = isColor ? "a" : letter;
    element.append(widget.element);
    shows.push(() => widget.show(numbers[at] ?? 0));
  });
  return {
    element,
    show(now) {
      numbers = now.numbers;
      for (const show of shows) show();
    },
  };
}

export function widgetFor(control: Control, change: Change): Widget<Control> {
  const { label, widget, words } = control;
  const mostFields = 16;
  if ((widget === "numbers" || widget === "color") && control.numbers.length <= mostFields) {
    return numbersWidget(control, change);
  }
  switch (widget) {
    case "toggle": {
      const element = field({ type: "checkbox", "aria-label": label }, () => change(words[Number(element.checked)] ?? ""));
      return { element, show: ({ value }) => (element.checked = value === "true" || Boolean(Number(value))) };
    }
    case "choice": {
      const element = select(label, words, (index) => change(words[index] ?? ""));
      return { element, show: ({ value }) => (element.selectedIndex = words.indexOf(value)) };
    }
    case "guessed": {
      const element = button("", () => change(words[0] ?? ""), { class: "guessed", title: "Give it a value of your own" });
      return { element, show: ({ value }) => (element.textContent = value) };
    }
    case "label": {
      const element = make("span", { class: "fixed" });
      return { element, show: ({ value }) => (element.textContent = value || "none") };
    }
    default: {
      const attributes = { type: "text", spellcheck: "false", "aria-label": label };
      const element = field(attributes, () => change(element.value.trim()), "change");
      return { element, show: ({ value }) => (element.value = value) };
    }
  }
}
