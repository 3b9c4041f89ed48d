// Each default must pass its own schema as it is written: the defaults of its parts are not applied first.
import { copyData, type DataMap } from "../../../base/values/data.js";
import type { Schema } from "../../../dialects/openapi/schema.js";
import { invalid, noFaults, rebase, type Fault } from "../faults.js";
import { FieldPath } from "../field-path.js";
import { checkEmbedded } from "../metadata.js";
import { Change } from "./change.js";
import type { SchemaContext } from "./context.js";
import { checkEmbeddedResources } from "./extensions.js";
import { checkKeywords } from "./keywords.js";
import { describesResource, isResourceField, type SchemaNode } from "./nodes.js";
import { prune } from "./prune.js";
import { checkRules } from "./rule-check.js";

/** Puts a value where its node stands in a resource's `apiVersion`, `kind` or `metadata`. */
type Wrap = (value: unknown) => DataMap;

function wrapOf(node: SchemaNode): Wrap | undefined {
  const { parent, role, name = "" } = node;
  if (!parent || describesResource(node)) return undefined;
  if (isResourceField(node)) return (value) => ({ [name]: value });
  const outer = wrapOf(parent);
  return outer && ((value) => outer(role === "items" ? [value] : { [name]: value }));
}

const isInMap = ({ role, parent }: SchemaNode): boolean => role === "values" || (!!parent && isInMap(parent));

const isFatal = ({ reason }: Fault): boolean => reason === "BadRequest";

function checkInResourceFields(value: unknown, wrap: Wrap, path: FieldPath): Fault[] {
  const resource = { apiVersion: "validation/v1", kind: "Validation", ...wrap(copyData(value)) };
  const unreadable = prune(resource, {}, true, FieldPath.root).inResourceFields.find(isFatal);
  const [fault] = unreadable ? [unreadable] : checkEmbedded(resource, FieldPath.root);
  return fault ? [invalid(path, value, `must result in valid metadata: ${fault.path.field}: ${fault.message}`)] : [];
}

function checkByRules(value: unknown, schema: Schema, path: FieldPath, { rules, budget }: SchemaContext): Fault[] {
  // A default is tried as an update of itself, and then as a new value.
  for (const change of [new Change(value, value, schema), undefined]) {
    const found = noFaults();
    checkRules({ value, schema, path, change }, rules, budget, found);
    const faults = [...found.errors, ...found.warnings];
    if (faults.length > 0) return faults;
  }
  return [];
}

function checkDefault(node: SchemaNode, context: SchemaContext): Fault[] {
  const { schema, role } = node;
  const [value, path, wrap] = [schema.default, node.path.child("default"), wrapOf(node)];
  const pruned = copyData(value);
  const asStored: Schema = role === "root" ? { ...schema, "x-kubernetes-embedded-resource": true } : schema;
  const { unknown = [], inResourceFields = [] } = wrap ? {} : prune(pruned, asStored, false, path);
  const first = unknown.slice(0, 1).map((fault) => ({
    ...invalid(fault.path.named(path.field), value, "must not have unknown fields"),
    hint: fault.hint,
  }));

  const forKeywords = { budget: context.budget, patternOf: context.patternOf, isCrdDefault: context.isResource };
  const stages = [
    () => inResourceFields.filter(isFatal).map((fault) => invalid(fault.path, undefined, fault.message)),
    () => (wrap ? checkInResourceFields(value, wrap, path) : checkEmbeddedResources(pruned, asStored, path)),
    () =>
      checkKeywords(value, schema, FieldPath.root, undefined, forKeywords).errors.map((fault) => rebase(fault, path)),
    () => checkByRules(value, schema, path, context),
  ];
  for (const stage of stages) {
    const faults = stage();
    if (faults.length > 0) return [...first, ...faults];
  }
  return first;
}

/** Defaults below `additionalProperties` are not checked. */
export function findDefaultFaults(nodes: readonly SchemaNode[], context: SchemaContext): Fault[] {
  return nodes
    .filter((node) => node.schema.default !== undefined && !isInMap(node))
    .flatMap((node) => checkDefault(node, context));
}
