// A file that SOPS encrypted has a block of its own, and a mark in the place of each secret value.
import { dig, isMap, type DataMap } from "../../base/values/data.js";
import { YamlNode } from "../../base/yaml/node.js";
import { escapeName } from "../../dialects/cel/schema-types.js";
import type { Fault, Faults, Reason } from "./faults.js";

const ENCRYPTED = /^ENC\[AES256_GCM,.*,type:(\w+)\]$/;
const STAND_INS = new Map<string, unknown>([
  ["int", 0],
  ["float", 0],
  ["bool", false],
]);

export const isEncrypted = (value: unknown): value is string => typeof value === "string" && ENCRYPTED.test(value);

export const isSopsDocument = (value: unknown): value is DataMap => isEncrypted(dig(value, "sops", "mac"));

function withStandIns(value: unknown): unknown {
  if (isEncrypted(value)) return STAND_INS.get(ENCRYPTED.exec(value)![1]!) ?? "";
  if (Array.isArray(value)) return value.map(withStandIns);
  if (!isMap(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, withStandIns(part)]));
}

/** The keys on the way to each encrypted value, its own included. */
function keysToEncrypted(node: YamlNode): string[] {
  const below = [...node.items(), ...node.fields()].flatMap(keysToEncrypted);
  return below.length > 0 || isEncrypted(node.value) ? [String(node.key), ...below] : [];
}

const ABOUT_CONTENTS: readonly Reason[] = ["FieldValueInvalid", "FieldValueDuplicate"];
/** `self` by itself or before a call, and not before a field. */
const WHOLE_SELF = /\bself\b(?!\.\??\w+\b(?!\())/;

/** What `check` finds in the object, less what may be true only of the stand-ins for its encrypted values. */
export function checkClearValues(document: YamlNode, check: (object: DataMap) => Faults): Faults {
  const { sops: _, ...object } = document.value as DataMap;
  const found = check(withStandIns(object) as DataMap);
  const nodeOf = ({ path }: Fault): YamlNode => document.get(...path.steps);
  const inClear = found.errors.filter((fault) => fault.reason === "UnknownField" || !isEncrypted(nodeOf(fault).value));
  const keys = new Set(keysToEncrypted(YamlNode.of(object)).slice(1).map(escapeName));
  const isInDoubt = (fault: Fault): boolean => {
    const rule = fault.rule?.rule;
    if (rule?.match(/[a-z_]\w*/gi)?.some((word) => keys.has(word))) return true;
    const readsAll = rule === undefined ? ABOUT_CONTENTS.includes(fault.reason) : WHOLE_SELF.test(rule);
    return readsAll && keysToEncrypted(nodeOf(fault)).length > 0;
  };
  const errors = inClear.filter((fault) => !isInDoubt(fault));
  // A stand-in that fails its schema keeps the rules from running.
  const blocked = found.warnings.filter(({ reason }) => reason === "RulesNotChecked" && errors.length === 0);
  const warnings = found.warnings.filter((warning) => !blocked.includes(warning));
  const [doubt] = [...inClear.filter(isInDoubt), ...blocked];
  const message = "some validation rules were not checked, because they may need an encrypted value";
  if (doubt) warnings.push({ path: doubt.path, reason: "RulesNotChecked", message });
  return { errors, warnings };
}
