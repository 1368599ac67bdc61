import { button, make } from "./dom";
import type { Panel } from "./protocol";

/** The lines that have changed, in all materials, and the buttons that copy them. */
export class Changes {
  readonly element = make("footer", { hidden: "" });
  private readonly heading = make("h3");
  private readonly text = make("pre", { tabindex: 0, role: "region", "aria-label": "Changed lines" });
  private readonly status = make("span", { role: "status" });
  private readonly copyPatch = button("Copy patch", () => void this.copy(this.patch), { title: "For git apply" });
  private lines = "";
  private patch = "";
  private isCopied = true;

  constructor(revertAll: () => void) {
    const copyLines = button("Copy lines", () => void this.copy(this.lines), { class: "main" });
    const revert = button("Revert", revertAll, { title: "Take back the changes to this material" });
    this.element.append(
      make("div", {}, this.heading, this.status),
      this.text,
      make("div", {}, copyLines, this.copyPatch, revert),
    );
    // The page cannot save.
    addEventListener("beforeunload", (event) => {
      if (!this.isCopied) event.preventDefault();
    });
  }

  show({ lines, patch, changeCount }: Panel): void {
    if (lines === this.lines) return;
    [this.lines, this.patch, this.isCopied] = [lines, patch, lines === ""];
    this.element.hidden = lines === "";
    this.copyPatch.hidden = patch === "";
    this.heading.textContent = `${changeCount} ${changeCount === 1 ? "change" : "changes"}`;
    this.text.textContent = lines;
    this.status.textContent = "";
  }

  private async copy(text: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      this.status.textContent = "Copied";
      this.isCopied = true;
    } catch {
      this.text.textContent = text;
      this.text.className = "selected";
      getSelection()?.selectAllChildren(this.text);
      this.status.textContent = "The browser keeps the clipboard to itself: copy the selection";
    }
  }
}
