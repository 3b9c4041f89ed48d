import { limitsOf, type LimitOptions, type Limits } from "../../../base/diagnostics/limits.js";
import { Budget } from "../../../base/values/budget.js";
import { dataKey } from "../../../base/values/identity.js";
import type { Schema } from "../../../dialects/openapi/schema.js";
import { decodeAsServer } from "../decoding.js";
import { addAll, noFaults, type Fault, type Reason, type Faults } from "../faults.js";
import { FieldPath } from "../field-path.js";
import { Change } from "./change.js";
import { SchemaContext } from "./context.js";
import { checkEmbeddedResources, checkListTypes } from "./extensions.js";
import { checkKeywords } from "./keywords.js";
import { SCHEMA } from "./model.js";
import { applyDefaults, dropNulls, prune } from "./prune.js";
import { checkRules } from "./rule-check.js";
import { findSchemaFaults } from "./schema-faults.js";

/** After one of these, the value may not have the types that its rules were checked for. */
const BLOCKING: readonly Reason[] = [
  "FieldValueRequired",
  "FieldValueNotSupported",
  "FieldValueTooLong",
  "FieldValueTooMany",
  "FieldValueTypeInvalid",
];

export interface ValueOptions {
  /** What each fault's `field` starts with. Its `steps` always start at the value. */
  readonly name?: string;
}

export interface CheckOptions extends ValueOptions {
  /** The stored value, for an update. */
  readonly old?: unknown;
  /** What was found before. It is added to, and may keep the rules from running. */
  readonly faults?: Faults;
}

/** A schema, ready for any number of values. Only one without `faults` can judge them. */
export class CompiledSchema extends SchemaContext {
  /** Why the server would not take the schema itself. */
  readonly faults: readonly Fault[];

  constructor(root: Schema, isResource: boolean, path: FieldPath, limits: Limits, earlier: readonly Fault[] = []) {
    super(root, isResource, limits);
    this.faults = earlier.length > 0 ? earlier : findSchemaFaults(this, path);
  }

  /** Removes the fields that the schema does not know, in place, and gives a fault for each. */
  prune(value: unknown, { name = "" }: ValueOptions = {}): Fault[] {
    const { unknown, inResourceFields } = prune(value, this.root, this.isResource, FieldPath.root.named(name));
    return inResourceFields.concat(unknown);
  }

  /** Removes, in place, the fields that are null, may not be, and have no default. */
  dropNulls(value: unknown): void {
    dropNulls(value, this.root);
  }

  /** Fills in defaults, in place. For `undefined`, or a null that may not be, it gives the schema's own default. */
  applyDefaults(value: unknown): unknown {
    const budget = new Budget(this.limits);
    // Defaults inside the items of defaults multiply, so each copy is paid for.
    return applyDefaults(value, this.root, (filled) => dataKey(filled, budget));
  }

  /** Keywords, embedded resources, list types and then rules, for a value that has been pruned and defaulted. */
  check(value: unknown, { name = "", old, faults = noFaults() }: CheckOptions = {}): Faults {
    const { root: schema, rules } = this;
    const path = FieldPath.root.named(name);
    const budget = new Budget(this.limits);
    const change = old === undefined ? undefined : new Change(value, old, schema);
    const found = checkKeywords(value, schema, path, change, { budget, patternOf: this.patternOf });
    addAll(faults.errors, found.errors);
    addAll(faults.warnings, found.warnings);
    addAll(faults.errors, checkEmbeddedResources(value, schema, path));
    // Duplicates anywhere in the stored value excuse duplicates everywhere.
    const hadDuplicates = checkListTypes(old, schema, path).length > 0;
    addAll(hadDuplicates ? faults.warnings : faults.errors, checkListTypes(value, schema, path));

    if (!faults.errors.some(({ reason }) => BLOCKING.includes(reason))) {
      checkRules({ value, schema, path, change }, rules, budget, faults);
    } else if (rules.existAtOrBelow(schema)) {
      const message =
        "some validation rules were not checked because the object was invalid; correct the existing errors to complete validation";
      faults.warnings.push({ path, reason: "RulesNotChecked", message });
    }
    return faults;
  }
}

/** Compiles an OpenAPI v3 schema for a value of any type, such as a ClusterClass variable. */
export function compileSchema(schema: unknown, options: ValueOptions & LimitOptions = {}): CompiledSchema {
  const path = FieldPath.root.named(options.name ?? "");
  const faults = noFaults();
  const root = decodeAsServer<Schema | undefined>(SCHEMA, schema ?? null, path, faults);
  return new CompiledSchema(root ?? {}, false, path, limitsOf(options), faults.errors);
}
