import { dirname } from "node:path";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

import { previewArguments, type PreviewTarget, run } from "./preview";

let client: LanguageClient | undefined;

function settings(): vscode.WorkspaceConfiguration {
  return vscode.workspace.getConfiguration("matc");
}

function program(): string {
  return settings().get("path", "matc");
}

async function offerSettings(): Promise<void> {
  const choice = await vscode.window.showErrorMessage(
    `Could not start '${program()} lsp'. Install matc, or give its place in the setting matc.path. ` +
      "Google Filament's program of the same name is another tool.",
    "Open Settings",
  );
  if (choice) await vscode.commands.executeCommand("workbench.action.openSettings", "matc.path");
}

async function restart(): Promise<void> {
  await deactivate();
  client = new LanguageClient(
    "matc",
    { command: program(), args: ["lsp"] },
    {
      documentSelector: [
        { language: "material", scheme: "file" },
        { language: "material", scheme: "untitled" },
      ],
      initializationOptions: { notes: settings().get("showNotes", false) },
    },
  );
  try {
    await client.start();
  } catch {
    void offerSettings();
  }
}

async function preview(): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  if (editor?.document.languageId !== "material") return;
  if (!client?.isRunning()) return offerSettings();
  const { document, selection } = editor;
  if (document.isUntitled) {
    void vscode.window.showInformationMessage("Save the material first: the preview reads its file.");
    return;
  }
  if (document.isDirty && !(await document.save())) return;

  const target = await client.sendRequest<PreviewTarget>(
    "matc/previewTarget",
    client.code2ProtocolConverter.asTextDocumentPositionParams(document, selection.active),
  );
  run(program(), previewArguments(target), dirname(document.fileName)).catch((error: unknown) => {
    // The output panel shows text as it is; a notification would turn parts of it into links.
    client?.outputChannel.appendLine(String(error));
    client?.outputChannel.show(true);
  });
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  context.subscriptions.push(
    vscode.commands.registerCommand("matc.preview", preview),
    vscode.commands.registerCommand("matc.restart", restart),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("matc")) await restart();
    }),
  );
  await restart();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.dispose();
  client = undefined;
}
