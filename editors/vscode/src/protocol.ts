// The server's commands, as far as this extension uses them.
import type { Range } from "vscode-languageclient/node";

export interface Arguments {
  uri: string;
  range?: Range;
  prompt?: string;
  show?: boolean;
  buffers?: Record<string, string>;
}

export interface ContextFile {
  path: string;
  tokens: number;
  reason: string;
  /** The file's own section of Markdown. */
  text: string;
}

export interface Context {
  files: ContextFile[];
  skipped: { path: string; reason: string }[];
  warnings?: string[] | null;
}

export interface Replies {
  "skillpls.loadContext": Context;
  "skillpls.loadSkill": { name: string; tokens: number; on_demand_tokens: number; text: string };
  "skillpls.runPrompt": { text: string };
}
