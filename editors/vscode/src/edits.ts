// Keeps a run and the editor's documents in step.
import * as vscode from "vscode";
import { TextDocumentEdit, type WorkspaceEdit, type WorkspaceMiddleware } from "vscode-languageclient/node";

/** Returns the text of each modified file by URI, since the server follows only Markdown. */
export function unsavedText(): Record<string, string> {
  const modified = vscode.workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && uri.scheme === "file");
  return Object.fromEntries(modified.map((document) => [String(document.uri), document.getText()]));
}

/** Applies the server's edit and saves it, so that a run's later commands find it on disk. It can still be undone. */
export const applyAndSave: WorkspaceMiddleware["handleApplyEdit"] = async (params, apply) => {
  const result = await apply(params, new vscode.CancellationTokenSource().token);
  if ("applied" in result && result.applied) {
    await save(params.edit);
  }
  return result;
};

async function save({ changes = {}, documentChanges = [] }: WorkspaceEdit): Promise<void> {
  const edits = documentChanges.filter((change) => TextDocumentEdit.is(change));
  for (const uri of [...Object.keys(changes), ...edits.map((edit) => edit.textDocument.uri)]) {
    const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(uri));
    await document.save();
  }
}
