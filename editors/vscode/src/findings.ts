import * as vscode from "vscode";
import { hidesRepeatedChecks } from "./settings";

/** The rules whose faults VS Code also reports, in an open SKILL.md. */
const sharedRules = new Set(["missing-file", "case-mismatch", "name-format", "name-mismatch", "unknown-field"]);

/** Shows the server's diagnostics, less those that repeat one of VS Code's own if the user asked for that. */
export class Findings implements vscode.Disposable {
  private readonly shown = vscode.languages.createDiagnosticCollection("skillpls");
  private readonly published = new Map<string, vscode.Diagnostic[]>();

  private readonly listeners = vscode.Disposable.from(
    vscode.languages.onDidChangeDiagnostics(({ uris }) => uris.forEach((uri) => this.refilter(uri))),
    vscode.window.onDidChangeVisibleTextEditors(() => this.refilterAll()),
    vscode.workspace.onDidChangeConfiguration(() => this.refilterAll()),
  );

  set(uri: vscode.Uri, diagnostics: vscode.Diagnostic[]): void {
    this.published.set(String(uri), diagnostics);
    this.shown.set(uri, this.wanted(uri));
  }

  clear(): void {
    this.published.clear();
    this.shown.clear();
  }

  dispose(): void {
    this.listeners.dispose();
    this.shown.dispose();
  }

  private refilterAll(): void {
    this.published.forEach((_, uri) => this.refilter(vscode.Uri.parse(uri)));
  }

  /** Sets nothing that is already shown, since each set is itself a change of diagnostics. */
  private refilter(uri: vscode.Uri): void {
    const wanted = this.wanted(uri);
    const shown = this.shown.get(uri) ?? [];
    if (wanted.length !== shown.length || wanted.some((diagnostic, i) => diagnostic !== shown[i])) {
      this.shown.set(uri, wanted);
    }
  }

  private wanted(uri: vscode.Uri): vscode.Diagnostic[] {
    const ours = this.published.get(String(uri)) ?? [];
    // VS Code drops its own findings when their editor closes, but may go on listing them to extensions.
    const isVisible = vscode.window.visibleTextEditors.some(({ document }) => String(document.uri) === String(uri));
    if (!isVisible || !hidesRepeatedChecks()) {
      return ours;
    }
    // VS Code's own checks name no source.
    const builtIn = vscode.languages.getDiagnostics(uri).filter(({ source }) => !source);
    return ours.filter(({ code, range }) => {
      const rule = typeof code === "object" ? code.value : code;
      return !(sharedRules.has(String(rule)) && builtIn.some((other) => other.range.intersection(range)));
    });
  }
}
