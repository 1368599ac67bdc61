import { basename } from "node:path";
import * as vscode from "vscode";

import { previewInputs } from "./files";
import { livePage, type PreviewTarget, textPage } from "./preview";
import type { Program } from "./program";

/** Saving one file gives several events, and Save All many. */
const settleMilliseconds = 100;

/** The live viewer beside the editor. It is made again whenever a file that it may show is saved. */
export class PreviewPanel {
  private readonly panel = vscode.window.createWebviewPanel(
    "matc.preview",
    "Preview",
    { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
    { enableScripts: true, enableForms: false, localResourceRoots: [] },
  );
  private subject?: { target: PreviewTarget; folder: string };
  private isStale = false;
  private timer?: NodeJS.Timeout;
  private making = new AbortController();

  constructor(
    private readonly program: () => Program,
    onClose: () => void,
  ) {
    // The watcher sees what a paint program saves, but only within the workspace.
    const watcher = vscode.workspace.createFileSystemWatcher(previewInputs);
    const subscriptions = vscode.Disposable.from(
      watcher,
      ...[watcher.onDidChange, watcher.onDidCreate, watcher.onDidDelete, vscode.workspace.onDidSaveTextDocument].map(
        (event) =>
          event(() => {
            this.invalidate();
          }),
      ),
      this.panel.onDidChangeViewState(() => {
        if (this.isStale) this.invalidate();
      }),
    );
    this.panel.onDidDispose(() => {
      subscriptions.dispose();
      clearTimeout(this.timer);
      this.making.abort();
      onClose();
    });
    this.panel.webview.html = textPage("Loading…");
  }

  show(target: PreviewTarget, folder: string): void {
    this.subject = { target, folder };
    this.panel.title = `Preview ${basename(target.input)}`;
    this.panel.reveal(undefined, true);
    this.invalidate();
  }

  dispose(): void {
    this.panel.dispose();
  }

  private invalidate(): void {
    this.isStale = true;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.refresh(), settleMilliseconds);
  }

  /** A hidden panel waits until it is shown. A page that is still being made is out of date, and is given up. */
  private async refresh(): Promise<void> {
    if (!this.subject || !this.panel.visible) return;
    this.isStale = false;
    this.making.abort();
    const { signal } = (this.making = new AbortController());
    const html = await livePage(this.program(), this.subject.target, this.subject.folder, signal).catch(
      (error: unknown) => textPage(String(error)),
    );
    if (!signal.aborted) this.panel.webview.html = html;
  }
}
