import * as vscode from "vscode";
import { inert } from "./text";

const remedies = {
  settings: { title: "Open Settings", command: "workbench.action.openSettings", argument: "@ext:skillpls.skillpls" },
  key: { title: "Set API Key", command: "skillpls.setApiKey", argument: undefined },
  restart: { title: "Restart Server", command: "skillpls.restartServer", argument: undefined },
  log: { title: "Show Log", command: "skillpls.showLog", argument: undefined },
  trust: { title: "Manage Workspace Trust", command: "workbench.trust.manage", argument: undefined },
};

type Remedy = keyof typeof remedies;

/** An error that knows what the user can do about it. */
export class Trouble extends Error {
  readonly remedies: Remedy[];

  constructor(message: string, ...remedies: Remedy[]) {
    super(message);
    this.remedies = remedies;
  }
}

/** Shows an error, with a button for each remedy. */
export async function showError(error: unknown): Promise<void> {
  const message = error instanceof Error ? error.message : String(error);
  const offered: Remedy[] = error instanceof Trouble ? error.remedies : [];
  const chosen = await vscode.window.showErrorMessage(
    `skillpls: ${inert(message)}`,
    ...offered.map((name) => remedies[name]),
  );
  if (chosen) {
    await vscode.commands.executeCommand(chosen.command, chosen.argument);
  }
}
