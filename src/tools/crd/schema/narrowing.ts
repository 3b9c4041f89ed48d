// Where a new schema refuses, drops or changes a value that the old one took as it was.
import { listSome, shorten } from "../../../base/diagnostics/wording.js";
import { Budget } from "../../../base/values/budget.js";
import { sameData } from "../../../base/values/identity.js";
import { writeJson } from "../../../base/values/json.js";
import { lazy } from "../../../base/values/memo.js";
import { meaningOf } from "../../../dialects/cel/parse.js";
import { findFormat } from "../../../dialects/openapi/formats/index.js";
import { propertyOf, valuesOf, type Rule, type Schema } from "../../../dialects/openapi/schema.js";
import { FieldPath } from "../field-path.js";
import { RESOURCE_FIELDS } from "../metadata.js";
import type { SchemaContext } from "./context.js";
import { checkKeywords } from "./keywords.js";
import { SCHEMA_TYPES } from "./model.js";
import { isAmong } from "./scalars.js";

export interface Narrowing {
  /** In the new schema. */
  readonly path: FieldPath;
  readonly message: string;
  readonly hint: string;
}

/** Where in a node it is, and what is to be said of that node's field. */
type NodeChange = readonly [steps: readonly (string | number)[], what: string, hint?: string];

const REFUSED = "objects that were valid may now be refused";
const UNDECIDED = `if it is tighter, which kwhen cannot tell, ${REFUSED}`;
const DROPPED = "the server drops it from stored objects, and refuses it in a strict request";
const MOST_LISTED = 5;

const KEEPS_UNKNOWN = "x-kubernetes-preserve-unknown-fields";
const ANYTHING: Schema = { [KEEPS_UNKNOWN]: true, nullable: true };
const SIZES = { string: "Length", array: "Items", object: "Properties" } as const;

const show = (value: unknown): string => shorten(writeJson(value));
const includesData = (list: readonly unknown[], item: unknown): boolean => list.some((one) => sameData(one, item));

function typesOf(schema: Schema): readonly string[] {
  if (schema["x-kubernetes-int-or-string"]) return ["integer", "string"];
  return schema.type === "number" ? ["integer", "number"] : schema.type ? [schema.type] : SCHEMA_TYPES;
}

const typeName = (schema: Schema): string =>
  schema["x-kubernetes-int-or-string"] ? "int-or-string" : (schema.type ?? "any");

/** The schema of the fields that are not named, if they are kept. */
function otherFieldsOf(schema: Schema): Schema | undefined {
  if (schema.additionalProperties === false) return undefined;
  return (
    valuesOf(schema) ??
    (schema.additionalProperties ? { nullable: true } : schema[KEEPS_UNKNOWN] ? ANYTHING : undefined)
  );
}

function itemsOf(schema: Schema): Schema {
  return schema.items && schema[KEEPS_UNKNOWN]
    ? { ...schema.items, [KEEPS_UNKNOWN]: true }
    : (schema.items ?? ANYTHING);
}

/** A default fills a required field in. */
const lacksDefault = (schema: Schema, name: string): boolean => propertyOf(schema, name)?.default === undefined;

function changed(keyword: keyof Schema, old: Schema, schema: Schema, hint = REFUSED): NodeChange {
  const before = old[keyword] === undefined ? "" : `, in place of ${show(old[keyword])}`;
  return [[keyword], `has the ${keyword} ${show(schema[keyword])}${before}`, hint];
}

function* compareBound(keyword: "minimum" | "maximum", old: Schema, schema: Schema): Generator<NodeChange> {
  const [sign, exclusive] =
    keyword === "minimum" ? [1, "exclusiveMinimum" as const] : [-1, "exclusiveMaximum" as const];
  const isWhole = !typesOf(old).includes("number");
  // Higher is tighter. Among integers, above 0 is the same as from 1.
  const tightness = ({ [keyword]: bound, [exclusive]: isOpen }: Schema): [number, boolean] => {
    if (bound === undefined) return [-Infinity, false];
    return isWhole ? [sign * Math.trunc(bound) + (isOpen ? 1 : 0), false] : [sign * bound, !!isOpen];
  };
  const [[before, wasOpen], [now, isOpen]] = [tightness(old), tightness(schema)];
  if (now < before || (now === before && (wasOpen || !isOpen))) return;
  const isSameBound = old[keyword] === schema[keyword];
  yield isSameBound
    ? [[exclusive], `may no longer be its ${keyword}, ${schema[keyword]}`]
    : changed(keyword, old, schema);
}

/** Each keyword counts only for the types that the old schema took. */
function* compareLimits(old: Schema, schema: Schema): Generator<NodeChange> {
  const types = typesOf(old);
  if (schema.enum) yield changed("enum", old, schema);
  for (const [type, size] of Object.entries(SIZES)) {
    if (!types.includes(type)) continue;
    const [least, most] = [`min${size}`, `max${size}`] as const;
    if ((schema[least] ?? 0) > (old[least] ?? 0)) yield changed(least, old, schema);
    if ((schema[most] ?? Infinity) < (old[most] ?? Infinity)) yield changed(most, old, schema);
  }
  if (types.includes("string")) {
    if (schema.pattern && schema.pattern !== old.pattern)
      yield changed("pattern", old, schema, old.pattern ? UNDECIDED : REFUSED);
    if (findFormat(schema.format) && findFormat(schema.format) !== findFormat(old.format))
      yield changed("format", old, schema);
  }
  if (types.includes("integer")) {
    yield* compareBound("minimum", old, schema);
    yield* compareBound("maximum", old, schema);
    const step = old.multipleOf ?? (types.includes("number") ? NaN : 1);
    if (schema.multipleOf !== undefined && step % schema.multipleOf !== 0) yield changed("multipleOf", old, schema);
  }
  yield* compareBranches(old, schema);
}

/** Whether one branch takes all that another does is not worked out, so any new one counts. */
function* compareBranches(old: Schema, schema: Schema): Generator<NodeChange> {
  const restatesType = (branch: Schema): boolean => branch.anyOf?.every(({ type }) => type) === true;
  const isKept = {
    allOf: schema.allOf?.every((branch) => restatesType(branch) || includesData(old.allOf ?? [], branch)),
    anyOf:
      schema.anyOf && (restatesType(schema) || !!old.anyOf?.every((branch) => includesData(schema.anyOf!, branch))),
    oneOf:
      schema.oneOf &&
      old.oneOf?.length === schema.oneOf.length &&
      old.oneOf.every((branch) => includesData(schema.oneOf!, branch)),
    not: schema.not && sameData(old.not, schema.not),
  };
  for (const [keyword, kept] of Object.entries(isKept))
    if (kept === false) yield [[keyword], `has a new or changed \`${keyword}\``, UNDECIDED];
}

/** Their indexes. Most rules stay as they were written, and so need not be parsed. */
function newRules(old: readonly Rule[], rules: readonly Rule[]): number[] {
  const textOf = ({ rule, optionalOldSelf }: Rule): string => `${!!optionalOldSelf} ${rule}`;
  const essenceOf = ({ rule = "", optionalOldSelf }: Rule): string => `${!!optionalOldSelf} ${meaningOf(rule)}`;
  const [texts, essences] = [new Set(old.map(textOf)), lazy(() => new Set(old.map(essenceOf)))];
  return rules.flatMap((rule, index) => (texts.has(textOf(rule)) || essences().has(essenceOf(rule)) ? [] : index));
}

function* compareExtensions(old: Schema, schema: Schema): Generator<NodeChange> {
  const [listType, keys, rules] = [
    "x-kubernetes-list-type",
    "x-kubernetes-list-map-keys",
    "x-kubernetes-validations",
  ] as const;
  if (schema[listType] !== old[listType] && (schema[listType] ?? "atomic") !== "atomic") {
    yield changed(listType, old, schema);
  } else if (schema[keys] && !sameData(schema[keys].toSorted(), old[keys]?.toSorted()))
    yield changed(keys, old, schema);
  const embedded = "x-kubernetes-embedded-resource";
  if (schema[embedded] && !old[embedded]) yield [[embedded], "must now be a resource, with `apiVersion` and `kind`"];

  for (const index of newRules(old[rules] ?? [], schema[rules] ?? [])) {
    yield [[rules, index, "rule"], "has a new or changed rule", UNDECIDED];
  }
}

class Comparison {
  readonly found: Narrowing[] = [];
  private readonly context: SchemaContext;
  private readonly budget: Budget;

  constructor(context: SchemaContext) {
    this.context = context;
    this.budget = new Budget(context.limits);
  }

  /** `field` is where the node's values stand in a resource. */
  visit(old: Schema, schema: Schema, path: FieldPath, field: FieldPath): void {
    if (schema === ANYTHING) return;
    const types = typesOf(old);
    if (!types.every((type) => typesOf(schema).includes(type))) {
      const change = `has the type ${typeName(schema)}, in place of ${typeName(old)}`;
      return this.add([["type"], change, "stored values no longer fit it"], path, field);
    }
    for (const change of this.compareNode(old, schema)) this.add(change, path, field);
    if (types.includes("array")) this.visit(itemsOf(old), itemsOf(schema), path.child("items"), field.key("*"));
    if (types.includes("object")) this.visitFields(old, schema, path, field);
  }

  private add([steps, what, hint = REFUSED]: NodeChange, path: FieldPath, field: FieldPath): void {
    this.found.push({
      path: path.within(...steps),
      message: `${field.field ? `\`${field.field}\`` : "the root"} ${what}`,
      hint,
    });
  }

  private *compareNode(old: Schema, schema: Schema): Generator<NodeChange> {
    if (old.nullable && !schema.nullable)
      yield [[], "may no longer be null", "the server drops a null, or refuses it in a list"];
    if (old.default !== undefined && !sameData(old.default, schema.default)) {
      const [steps, what] =
        schema.default === undefined
          ? [[], `no longer has the default ${show(old.default)}`]
          : changed("default", old, schema);
      yield [steps, what, "a manifest that leaves it out now means something else"];
    }
    yield* compareExtensions(old, schema);
    if (!old.enum) return yield* compareLimits(old, schema);
    // All the old values are known, so each is simply tried.
    const context = { budget: this.budget, patternOf: this.context.patternOf };
    const fits = (value: unknown, { enum: choices, ...node }: Schema): boolean =>
      (!choices || isAmong(choices, value, this.budget)) &&
      checkKeywords(value, node, FieldPath.root, undefined, context).errors.length === 0;
    const lost = old.enum.filter((value) => fits(value, old) && !fits(value, schema));
    if (lost.length > 0)
      yield [schema.enum ? ["enum"] : [], `no longer takes ${listSome(lost.map(show), MOST_LISTED)}`];
  }

  private visitFields(old: Schema, schema: Schema, path: FieldPath, field: FieldPath): void {
    const [oldOthers, others] = [otherFieldsOf(old), otherFieldsOf(schema)];
    const isResource = schema === this.context.root || schema["x-kubernetes-embedded-resource"];
    for (const name of Object.keys({ ...old.properties, ...schema.properties })) {
      const [before, now] = [propertyOf(old, name) ?? oldOthers, propertyOf(schema, name) ?? others];
      const place = path.child("properties");
      // The server knows a resource's own fields whatever its schema says, which can only restrict them.
      if (isResource && RESOURCE_FIELDS.includes(name))
        this.visitOwnField(propertyOf(old, name), propertyOf(schema, name), place.key(name), field.child(name));
      else if (before && now) this.visit(before, now, place.key(name), field.child(name));
      else if (before) this.add([[], "was removed", DROPPED], schema.properties ? place : path, field.child(name));
    }
    if (oldOthers && others) this.visit(oldOthers, others, path.child("additionalProperties"), field.child("*"));
    else if (oldOthers)
      this.add(
        [[], "no longer keeps the fields that it does not name", "the server drops them from stored objects"],
        path,
        field,
      );

    const wasNeeded = new Set(old.required?.filter((name) => lacksDefault(old, name)));
    for (const [index, name] of schema.required?.entries() ?? []) {
      if (wasNeeded.has(name) || !lacksDefault(schema, name)) continue;
      const steps = ["required", index];
      this.add(
        [steps, "must now be given", "objects without it are refused: give it a default, or leave it optional"],
        path,
        field.child(name),
      );
    }
  }

  private visitOwnField(old: Schema | undefined, schema: Schema | undefined, path: FieldPath, field: FieldPath): void {
    if (!schema) return;
    const known = Object.entries(schema.properties ?? {}).map(([name, part]) => [
      name,
      propertyOf(old ?? {}, name) ?? { type: part.type },
    ]);
    this.visit({ type: schema.type, ...old, properties: Object.fromEntries(known) }, schema, path, field);
  }
}

/** `schema` has no faults. */
export function findNarrowings(old: Schema, schema: SchemaContext, path: FieldPath): Narrowing[] {
  const comparison = new Comparison(schema);
  comparison.visit(old, schema.root, path, FieldPath.root);
  return comparison.found;
}
