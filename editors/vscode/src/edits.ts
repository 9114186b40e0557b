// Keeps the server's commands in step with the documents that it does not follow: all but Markdown.
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";

export const followed = [
  { scheme: "file", language: "skill" },
  { scheme: "file", language: "markdown" },
  { scheme: "file", pattern: "**/*.md" },
];

/** The unsaved text that the server was last given, by URI. */
let shared: Record<string, string> = {};

function unsavedDocuments(): vscode.TextDocument[] {
  return vscode.workspace.textDocuments.filter(
    (document) => document.isDirty && document.uri.scheme === "file" && !vscode.languages.match(followed, document),
  );
}

export function shareUnsaved(): Record<string, string> {
  shared = Object.fromEntries(unsavedDocuments().map((document) => [String(document.uri), document.getText()]));
  return shared;
}

/** Applies the server's edit and saves it, so that a run's later commands find it on disk. It can still be undone. */
export const applyAndSave: lsp.WorkspaceMiddleware["handleApplyEdit"] = async (params, apply) => {
  const edited = editedUris(params.edit);
  const outdated = unsavedDocuments().filter((document) => document.getText() !== shared[String(document.uri)]);
  if (outdated.some(({ uri }) => edited.includes(String(uri)))) {
    return { applied: false, failureReason: "the file was edited during the run" };
  }
  const result = await apply(params, new vscode.CancellationTokenSource().token);
  for (const uri of "applied" in result && result.applied ? edited : []) {
    const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(uri));
    await document.save();
  }
  return result;
};

function editedUris({ changes = {}, documentChanges = [] }: lsp.WorkspaceEdit): string[] {
  const edits = documentChanges.filter((change) => lsp.TextDocumentEdit.is(change));
  const uris = [...Object.keys(changes), ...edits.map((edit) => edit.textDocument.uri)];
  return uris.map((uri) => String(vscode.Uri.parse(uri)));
}
