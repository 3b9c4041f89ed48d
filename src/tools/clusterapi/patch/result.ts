import { toFinding, type Diagnostic } from "../../../base/diagnostics/error.js";
import { locate } from "../../../base/diagnostics/source.js";
import type { Change } from "./changes.js";
import type { Step } from "./engine.js";

/** One template of the Cluster, patched. */
export interface PatchedItem {
  readonly target: string;
  readonly apiVersion: string;
  readonly kind: string;
  readonly name: string;
  readonly spec: unknown;
  /** With `diff`. */
  readonly changes?: readonly Change[] | undefined;
}

export interface PatchResult {
  /** None if any of the `diagnostics` is an error. */
  readonly items: readonly PatchedItem[];
  /** In the order that they happened, up to a failure. */
  readonly steps: readonly Step[];
  readonly diagnostics: readonly Diagnostic[];
  toJSON(): object;
}

function stepData({ patch, target, outcome, span, text, indexes, parts }: Step): object {
  return { patch, target, outcome, ...locate(span), text, indexes, parts };
}

export function patchResult(
  items: readonly PatchedItem[],
  steps: readonly Step[],
  diagnostics: readonly Diagnostic[],
  explains = false,
): PatchResult {
  const toJSON = (): object => ({
    items,
    ...(explains && { steps: steps.map(stepData) }),
    diagnostics: diagnostics.map(toFinding),
  });
  return { items, steps, diagnostics, toJSON };
}
