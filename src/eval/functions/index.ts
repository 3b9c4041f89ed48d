import { KwhenError, relaying } from "../../base/diagnostics/error.js";
import { relayed, worded } from "../../base/diagnostics/wording.js";
import { refuseRemovedWithin } from "../../base/values/data.js";
import { perObject } from "../../base/values/memo.js";
import { refuseRemoved } from "../../base/values/removed.js";
import type { LanguageFunction } from "../define.js";
import type { CallContext } from "../frame.js";
import { conversionFunctions } from "./conversion.js";
import { documentFunctions } from "./documents.js";
import { kubernetesFunctions } from "./kubernetes.js";
import { listFunctions } from "./lists.js";
import { mapFunctions } from "./maps.js";
import { networkFunctions } from "./networks.js";
import { textFunctions } from "./text.js";

export const FUNCTION_GROUPS: Readonly<Record<string, readonly LanguageFunction[]>> = {
  Text: textFunctions,
  Lists: listFunctions,
  Maps: mapFunctions,
  Conversion: conversionFunctions,
  Networks: networkFunctions,
  Kubernetes: kubernetesFunctions,
  Documents: documentFunctions,
};

export type FunctionTable = ReadonlyMap<string, LanguageFunction>;

export const BUILT_IN_FUNCTIONS: FunctionTable = new Map(
  Object.values(FUNCTION_GROUPS).flatMap((group) => group.map((definition) => [definition.name, definition] as const)),
);

/** Nearly every Pod of a redacted bundle has a mark somewhere, so objects are not looked into. */
function refuseItems(items: readonly unknown[], context: CallContext): void {
  context.charge(items.length);
  for (const item of items) refuseRemoved(item, context);
}

/** Whatever a host's function throws, evaluation throws only `KwhenError`. */
function contained(definition: LanguageFunction): LanguageFunction {
  const run = (...values: never[]): unknown => {
    const context: CallContext = values.at(-1)!;
    // The host's code would take a removed value for some other one.
    if (context.documents?.withStandIns) refuseRemovedWithin(values, context);
    else for (const value of values) refuseItems(Array.isArray(value) ? value : [value], context);
    try {
      return relaying(() => definition.run(...values));
    } catch (error) {
      if (error instanceof KwhenError) throw error;
      const reason = relayed(error instanceof Error ? error.message : String(error));
      throw Object.assign(new KwhenError("function", worded`\`${definition.name}\` failed: ${reason}`), {
        cause: error,
      });
    }
  };
  return { ...definition, run, isImpure: true };
}

const tableWith = perObject(
  (extra: readonly LanguageFunction[]): FunctionTable =>
    new Map([...BUILT_IN_FUNCTIONS, ...extra.map((definition) => [definition.name, contained(definition)] as const)]),
);

/** A host's function replaces a built-in one of its name, so that a new built-in never breaks a host. */
export function functionTable(extra: readonly LanguageFunction[] = []): FunctionTable {
  return extra.length === 0 ? BUILT_IN_FUNCTIONS : tableWith(extra);
}
