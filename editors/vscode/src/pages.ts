import * as vscode from "vscode";

export interface Page {
  title: string;
  markdown: string;
  /** Shown above the first line. Each command gets the page's URI. */
  actions: { title: string; command: string }[];
  onClose?: () => void;
}

/** Read-only Markdown beside the editor. It is shown as source, so it loads no image and hides nothing. */
export abstract class Pages<P extends Page> implements vscode.Disposable {
  private readonly open = new Map<string, P>();
  private readonly listeners: vscode.Disposable;
  private opened = 0;

  constructor(private readonly scheme: string) {
    this.listeners = vscode.Disposable.from(
      vscode.workspace.registerTextDocumentContentProvider(scheme, {
        provideTextDocumentContent: (uri) => this.find(uri)?.markdown ?? "This page has expired.",
      }),
      vscode.languages.registerCodeLensProvider({ scheme }, { provideCodeLenses: ({ uri }) => this.lenses(uri) }),
      vscode.window.tabGroups.onDidChangeTabs(({ closed }) => closed.forEach((tab) => this.forget(tab))),
    );
  }

  /** Returns the page at a command's argument, or else the one in the active editor. */
  protected find(argument: unknown): P | undefined {
    const uri = argument instanceof vscode.Uri ? argument : vscode.window.activeTextEditor?.document.uri;
    return this.open.get(String(uri));
  }

  protected all(): P[] {
    return [...this.open.values()];
  }

  dispose(): void {
    this.listeners.dispose();
  }

  protected async show(page: P): Promise<void> {
    const uri = vscode.Uri.from({ scheme: this.scheme, path: `/${page.title}.md`, query: String(++this.opened) });
    this.open.set(String(uri), page);
    const neighbour = tabs().find((tab) => tab.isActive && uriOf(tab)?.startsWith("skillpls-"));
    const viewColumn = neighbour?.group.viewColumn ?? vscode.ViewColumn.Beside;
    await vscode.window.showTextDocument(uri, { viewColumn, preview: false });
  }

  protected async close(page: P): Promise<void> {
    await vscode.window.tabGroups.close(tabs().filter((tab) => this.open.get(uriOf(tab) ?? "") === page));
  }

  private lenses(uri: vscode.Uri): vscode.CodeLens[] {
    const top = new vscode.Range(0, 0, 0, 0);
    return this.find(uri)?.actions.map((action) => new vscode.CodeLens(top, { ...action, arguments: [uri] })) ?? [];
  }

  private forget(closed: vscode.Tab): void {
    const uri = uriOf(closed);
    if (uri && !tabs().some((tab) => uriOf(tab) === uri)) {
      this.open.get(uri)?.onClose?.();
      this.open.delete(uri);
    }
  }
}

function tabs(): vscode.Tab[] {
  return vscode.window.tabGroups.all.flatMap((group) => group.tabs);
}

function uriOf({ input }: vscode.Tab): string | undefined {
  return input instanceof vscode.TabInputText ? String(input.uri) : undefined;
}
