import type { Findings, Rules, TextFile } from "../../protocol.js";

export interface ToolOutput extends Findings {
  /** What the command would write. */
  report(): TextFile | Promise<TextFile>;
}

export type RunTool = (rules: Rules) => Promise<ToolOutput>;
