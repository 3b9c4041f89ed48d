// Each default must pass its own schema as it is written: the defaults of its parts are not applied first.
import { Budget } from "../../../base/values/budget.js";
import { copyData, type DataMap } from "../../../base/values/data.js";
import type { Schema } from "../../../dialects/openapi/schema.js";
import { invalid, noFaults, rebase, type Fault } from "../faults.js";
import { FieldPath } from "../field-path.js";
import { checkEmbedded, RESOURCE_FIELDS } from "../metadata.js";
import { Change } from "./change.js";
import type { SchemaContext } from "./context.js";
import { checkEmbeddedResources } from "./extensions.js";
import { checkKeywords } from "./keywords.js";
import { partsOf } from "./model.js";
import { prune } from "./prune.js";
import { checkRules } from "./rule-check.js";

/** Puts a value where its node stands in a resource's `apiVersion`, `kind` or `metadata`. */
type Wrap = (value: unknown) => DataMap;

const isFatal = ({ reason }: Fault): boolean => reason === "BadRequest";

function checkInResourceFields(value: unknown, wrap: Wrap, path: FieldPath): Fault[] {
  const resource = { apiVersion: "validation/v1", kind: "Validation", ...wrap(copyData(value)) };
  const unreadable = prune(resource, {}, true, FieldPath.root).inResourceFields.find(isFatal);
  const [fault] = unreadable ? [unreadable] : checkEmbedded(resource, FieldPath.root);
  return fault ? [invalid(path, value, `must result in valid metadata: ${fault.path.field}: ${fault.message}`)] : [];
}

function checkByRules(
  value: unknown,
  schema: Schema,
  path: FieldPath,
  { rules }: SchemaContext,
  budget: Budget,
): Fault[] {
  // A default is tried as an update of itself, and then as a new value.
  for (const change of [new Change(value, value, schema), undefined]) {
    const found = noFaults();
    checkRules({ value, schema, path, change }, rules, budget, found);
    const faults = [...found.errors, ...found.warnings];
    if (faults.length > 0) return faults;
  }
  return [];
}

function checkDefault(
  schema: Schema,
  path: FieldPath,
  wrap: Wrap | undefined,
  context: SchemaContext,
  budget: Budget,
): Fault[] {
  const value = schema.default;
  const pruned = copyData(value);
  const asStored: Schema =
    context.isResource && schema === context.root ? { ...schema, "x-kubernetes-embedded-resource": true } : schema;
  const { unknown = [], inResourceFields = [] } = wrap ? {} : prune(pruned, asStored, false, path);
  const first = unknown.slice(0, 1).map((fault) => ({
    ...invalid(fault.path.named(path.field), value, "must not have unknown fields"),
    hint: fault.hint,
  }));

  const forKeywords = { budget, patternOf: context.patternOf, isCrdDefault: context.isResource };
  const stages = [
    () => inResourceFields.filter(isFatal).map((fault) => invalid(fault.path, undefined, fault.message)),
    () => (wrap ? checkInResourceFields(value, wrap, path) : checkEmbeddedResources(pruned, asStored, path)),
    () =>
      checkKeywords(value, schema, FieldPath.root, undefined, forKeywords).errors.map((fault) => rebase(fault, path)),
    () => checkByRules(value, schema, path, context, budget),
  ];
  for (const stage of stages) {
    const faults = stage();
    if (faults.length > 0) return [...first, ...faults];
  }
  return first;
}

/** Defaults below `additionalProperties` are not checked. */
export function findDefaultFaults(context: SchemaContext, rootPath: FieldPath): Fault[] {
  const budget = new Budget(context.limits);
  const visit = (schema: Schema, path: FieldPath, outerWrap: Wrap | undefined): Fault[] => {
    const isResource = schema["x-kubernetes-embedded-resource"] ?? (context.isResource && schema === context.root);
    const wrap = isResource ? undefined : outerWrap;
    const own = schema.default === undefined ? [] : checkDefault(schema, path.child("default"), wrap, context, budget);
    const below = partsOf(schema, path).flatMap(({ schema: part, path: partPath, role, name = "" }) => {
      if (role === "values") return [];
      const outer = isResource && RESOURCE_FIELDS.includes(name) ? (value: unknown) => value as DataMap : wrap;
      return visit(part, partPath, outer && ((value) => outer(role === "items" ? [value] : { [name]: value })));
    });
    return own.concat(below);
  };
  return visit(context.root, rootPath, undefined);
}
