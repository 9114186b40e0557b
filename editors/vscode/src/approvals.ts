import * as vscode from "vscode";
import type { MessageActionItem, ShowMessageRequestParams } from "vscode-languageclient/node";
import { Pages, type Page } from "./pages";
import { fenced, inert } from "./text";

type Answer = "Allow" | "Refuse";

/**
 * Asks before a run's side effect. The question is a page, since a notification cuts a long command or diff short
 * and a dialog cannot scroll it. Closing the page refuses.
 */
export class Approvals extends Pages<Page & { settle: (answer: Answer) => void }> {
  constructor() {
    super("skillpls-approval");
  }

  async ask({ message, actions = [] }: ShowMessageRequestParams): Promise<MessageActionItem | null> {
    if (!message.startsWith("Allow ")) {
      return (await vscode.window.showInformationMessage(inert(message), ...actions)) ?? null;
    }
    const [question = "", , ...lines] = message.split("\n");
    const detail = lines.join("\n");
    const title = await new Promise<Answer>((settle, fail) => {
      this.show({
        title: "Approval",
        markdown: `# ${question}\n\n${fenced(detail, /^@@ /m.test(detail) ? "diff" : "text")}`,
        actions: [
          { title: "$(close) Refuse", command: "skillpls.refuse" },
          { title: "$(check) Allow", command: "skillpls.allow" },
        ],
        settle,
        onClose: () => settle("Refuse"),
      }).catch(fail);
    });
    return { title };
  }

  async answer(argument: unknown, answer: Answer): Promise<void> {
    const page = this.find(argument);
    if (page) {
      page.settle(answer);
      await this.close(page);
    }
  }

  async refuseAll(): Promise<void> {
    await Promise.all(this.all().map((page) => this.close(page)));
  }
}
