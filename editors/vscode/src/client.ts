import * as lsp from "vscode-languageclient/node";

/** The stock client, less two things that the extension does itself. */
export class Client extends lsp.LanguageClient {
  /** Registers none of the server's commands: the extension's own exist even while the server is down. */
  override registerFeature(feature: lsp.StaticFeature | lsp.DynamicFeature<unknown>): void {
    if (!("registrationType" in feature && feature.registrationType.method === lsp.ExecuteCommandRequest.method)) {
      super.registerFeature(feature);
    }
  }

  /** Logs a broken connection with no notification: the status bar shows it, and says what to do. */
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}
