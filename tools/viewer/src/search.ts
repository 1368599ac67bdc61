import { field, make } from "./dom";

/** Adds a field that leaves the cards which have all its words, in any of their text. */
export function addSearch(header: Element): void {
  const cards = [...document.querySelectorAll("article")].map((card) => {
    const parts = [...card.querySelectorAll("h2, .file, figcaption, .about details")];
    return { card, text: parts.map((part) => part.textContent.normalize().toLowerCase()).join(" ") };
  });
  if (cards.length < 2) return;

  const status = make("p", { class: "found", role: "status" });
  const input = field({ type: "search", placeholder: "Search", "aria-label": "Search", "aria-keyshortcuts": "/" }, () => {
    const words = input.value.normalize().toLowerCase().split(/\s+/);
    for (const { card, text } of cards) card.hidden = !words.every((word) => text.includes(word));
    const found = cards.filter(({ card }) => !card.hidden).length;
    status.textContent = found === cards.length ? "" : `${found} of ${cards.length} match.`;
  });
  header.querySelector("nav")?.before(input);
  header.append(status);

  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === input || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    input.select();
  });
}
