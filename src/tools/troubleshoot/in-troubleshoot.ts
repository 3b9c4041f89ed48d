import { lazy } from "../../base/values/memo.js";
import type { CheckSettings } from "./context.js";
import type { SettingAdvice } from "./lint-notes.js";
import type { Outcome } from "./outcome.js";

/** Where Troubleshoot's own analyzer accepts less than kwhen's, or answers otherwise. */
export interface InTroubleshoot {
  /** Whether it reads a text that is one of kwhen's shorthands. */
  reads?(when: string): boolean;
  /** How to write one. */
  readonly example?: string;
  /** Conditions of its own that are names in the language. */
  readonly words?: readonly string[];
  readonly rendersWhen?: boolean;
  /** What it does with an outcome in place of what kwhen does, as the end of "Troubleshoot ...". */
  differsIn?(outcome: Outcome, check: CheckSettings): string | false;
  differsAt?(check: CheckSettings): Omit<SettingAdvice, "hint"> | false;
}

const PARTS: Readonly<Record<string, string>> = {
  OP: "(?:={1,3}|[<>]=?)",
  EQ: "={1,3}",
  OP_OR_NE: "(?:={1,3}|[<>]=?|!==?)",
  EQ_OR_NE: "(?:={1,3}|!==?)",
  GO_OP: "(?:==?|!=|[<>]=?)",
  WORD: String.raw`\S+`,
  // It takes `7.5G`, but no fraction of a binary unit.
  SIZE: String.raw`(?!\d*\.\d+[A-Z]i$)\S+`,
};

/** Nearly all its analyzers split a condition at single spaces. A form is a pattern that may name the parts above. */
export function readsOnly(example: string, ...forms: string[]): InTroubleshoot {
  const pattern = lazy(
    () => new RegExp(`^(?:${forms.join("|").replaceAll(/[A-Z_]{2,}/g, (name) => PARTS[name] ?? name)})$`),
  );
  return { example, reads: (when) => pattern().test(when) };
}
