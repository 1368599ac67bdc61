import { dirname } from "node:path";
import * as vscode from "vscode";
import {
  CodeActionRequest,
  DidChangeTextDocumentNotification,
  DidCloseTextDocumentNotification,
  DidOpenTextDocumentNotification,
  DidSaveTextDocumentNotification,
  LanguageClient,
  ReferencesRequest,
  type RenameRegistrationOptions,
  RenameRequest,
  type StaticFeature,
  TextDocumentSyncKind,
} from "vscode-languageclient/node";

import { shadersAndCode } from "./files";
import { PreviewPanel } from "./panel";
import { previewArguments, type PreviewTarget } from "./preview";
import { chooseProgram, nativeProgram, type Program, run } from "./program";

let client: LanguageClient | undefined;
let panel: PreviewPanel | undefined;

function settings(): vscode.WorkspaceConfiguration {
  return vscode.workspace.getConfiguration("matc");
}

function program(): Program {
  return chooseProgram(settings().get("path", ""), __dirname);
}

async function offerSettings(problem: string): Promise<void> {
  const choice = await vscode.window.showErrorMessage(
    `${problem} Install matc, or give its place in the setting matc.path. ` +
      "Google Filament's program of the same name is another tool.",
    "Open Settings",
  );
  if (choice) await vscode.commands.executeCommand("workbench.action.openSettings", "matc.path");
}

const noServer = "Could not start matc's language server.";

/**
 * Sends shaders and code to the server, for diagnostics, quick fixes, references and renaming alone.
 * In the client's own selector they would make matc a formatter and a source of completions for C++ and Lua.
 */
function shadersAndCodeFeature(of: LanguageClient): StaticFeature {
  const documentSelector = [{ scheme: "file", pattern: shadersAndCode }];
  const id = "matc.shadersAndCode";
  const registration = { id, registerOptions: { documentSelector } };
  return {
    fillClientCapabilities: () => undefined,
    getState: () => ({ kind: "static" }),
    clear: () => undefined,
    initialize: () => {
      of.getFeature(DidOpenTextDocumentNotification.method).register(registration);
      of.getFeature(DidChangeTextDocumentNotification.method).register({
        id,
        registerOptions: { documentSelector, syncKind: TextDocumentSyncKind.Full },
      });
      of.getFeature(DidSaveTextDocumentNotification.method).register(registration);
      of.getFeature(DidCloseTextDocumentNotification.method).register(registration);
      of.getFeature(CodeActionRequest.method).register(registration);
      of.getFeature(ReferencesRequest.method).register(registration);
      const renaming: RenameRegistrationOptions = { documentSelector, prepareProvider: true };
      of.getFeature(RenameRequest.method).register({ id, registerOptions: renaming });
    },
  };
}

async function stopClient(): Promise<void> {
  if (client?.isRunning()) await client.dispose();
  client = undefined;
}

async function restart(): Promise<void> {
  await stopClient();
  const { command, args, env } = program();
  client = new LanguageClient(
    "matc",
    { command, args: [...args, "lsp"], options: { env } },
    {
      documentSelector: [
        { language: "material", scheme: "file" },
        { language: "material", scheme: "untitled" },
      ],
      initializationOptions: { notes: settings().get("showNotes", false) },
    },
  );
  client.registerFeature(shadersAndCodeFeature(client));
  try {
    await client.start();
  } catch {
    void offerSettings(noServer);
  }
}

/** Saves the active file, and hands on what is under its cursor. */
async function preview(show: (target: PreviewTarget, folder: string) => void): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  if (!editor) return;
  if (!client?.isRunning()) return offerSettings(noServer);
  const { document, selection } = editor;
  if (document.isUntitled) {
    void vscode.window.showInformationMessage("Save the file first: the preview reads it from the disk.");
    return;
  }
  if (document.isDirty && !(await document.save())) return;

  const target = await client.sendRequest<PreviewTarget | null>(
    "matc/previewTarget",
    client.code2ProtocolConverter.asTextDocumentPositionParams(document, selection.active),
  );
  if (!target) {
    void vscode.window.showInformationMessage("There is no material or shader here to preview.");
    return;
  }
  show(target, dirname(document.fileName));
}

function showInPanel(target: PreviewTarget, folder: string): void {
  panel ??= new PreviewPanel(program, () => (panel = undefined));
  panel.show(target, folder);
}

function showInWindow(target: PreviewTarget, folder: string): void {
  run(nativeProgram(settings().get("path", "")), previewArguments(target), folder).catch((error: unknown) => {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") {
      void offerSettings("The workbench is a window of the native program.");
      return;
    }
    // The output panel shows text as it is; a notification would turn parts of it into links.
    client?.outputChannel.appendLine(String(error));
    client?.outputChannel.show(true);
  });
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  context.subscriptions.push(
    vscode.commands.registerCommand("matc.preview", () => preview(showInPanel)),
    vscode.commands.registerCommand("matc.workbench", () => preview(showInWindow)),
    vscode.commands.registerCommand("matc.restart", restart),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("matc")) await restart();
    }),
  );
  await restart();
}

export async function deactivate(): Promise<void> {
  panel?.dispose();
  await stopClient();
}
