import { limitsOf, type LimitOptions } from "../../../base/diagnostics/limits.js";
import { Previewer } from "../../../base/secrets/preview.js";
import { Budget } from "../../../base/values/budget.js";
import type { DataMap } from "../../../base/values/data.js";
import { dataKey } from "../../../base/values/identity.js";
import { lazy } from "../../../base/values/memo.js";
import { propertyOf, type Schema } from "../../../dialects/openapi/schema.js";
import type { Release } from "../../../kubernetes/release.js";
import { decodeAsServer } from "../decoding.js";
import { addAll, noFaults, rebase, type Fault, type Faults, type Reason } from "../faults.js";
import { FieldPath } from "../field-path.js";
import { Change } from "./change.js";
import { SchemaContext, type SchemaOptions } from "./context.js";
import { checkEmbeddedResources, checkListTypes } from "./extensions.js";
import { checkKeywords } from "./keywords.js";
import { SCHEMA } from "./model.js";
import { applyDefaults, dropNulls, prune } from "./prune.js";
import { checkRules, type CheckedRoot } from "./rule-check.js";
import { FOR_NEW_RULES } from "./rules.js";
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
  /** Give a rule that fails the values of its parts. */
  readonly explain?: boolean | undefined;
}

/** The first minor release in which a write to the status may leave a value that breaks a rule as it is. */
const LETS_STATUS_OFF = 33;

function previewerOf(...values: unknown[]): Previewer {
  const previewer = new Previewer();
  for (const value of values) previewer.learn(value);
  return previewer;
}

/** A schema, ready for any number of values. Only one without `faults` can judge them. */
export class CompiledSchema extends SchemaContext {
  /** Why the server would not take the schema itself. */
  readonly faults: readonly Fault[];
  readonly path: FieldPath;

  constructor(root: Schema, path: FieldPath, options: SchemaOptions, earlier: readonly Fault[] = []) {
    super(root, options);
    this.path = path;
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
  check(value: unknown, { name = "", old, faults = noFaults(), explain }: CheckOptions = {}): Faults {
    const schema = this.root;
    const path = FieldPath.root.named(name);
    const budget = new Budget(this.limits);
    const change = old === undefined ? undefined : new Change(value, old, schema);
    const found = checkKeywords(value, schema, path, change, { budget, patternOf: this.patternOf });
    addAll(faults.errors, found.errors);
    addAll(faults.warnings, found.warnings);
    addAll(faults.errors, checkEmbeddedResources(value, schema, path));
    return this.checkListsAndRules({ value, schema, path, change }, budget, { faults, explain });
  }

  /** For a write to a resource's status: the keywords of `status` alone, and then list types and rules everywhere. */
  checkStatus(value: DataMap, { minor }: Release, { old, faults = noFaults(), explain }: CheckOptions): Faults {
    const [schema, path, budget] = [this.root, FieldPath.root, new Budget(this.limits)];
    const change = new Change(value, old, schema);
    const status = propertyOf(schema, "status");
    if (status && value.status !== undefined) {
      const found = checkKeywords(value.status, status, path, change.at("status"), {
        budget,
        patternOf: this.patternOf,
      });
      const inStatus = (fault: Fault): Fault => rebase(fault, path.child("status"));
      addAll(faults.errors, found.errors.map(inStatus));
      addAll(faults.warnings, found.warnings.map(inStatus));
    }
    return this.checkListsAndRules(
      { value, schema, path, change },
      budget,
      { faults, explain },
      minor < LETS_STATUS_OFF,
    );
  }

  private checkListsAndRules(
    checked: CheckedRoot,
    budget: Budget,
    { faults = noFaults(), explain }: CheckOptions,
    letsNothingOff = false,
  ): Faults {
    const { value, schema, path, change } = checked;
    const { rules } = this;
    // Duplicates anywhere in the stored value excuse duplicates everywhere.
    const hadDuplicates = checkListTypes(change?.old, schema, path).length > 0;
    addAll(hadDuplicates ? faults.warnings : faults.errors, checkListTypes(value, schema, path));

    if (!faults.errors.some(({ reason }) => BLOCKING.includes(reason))) {
      const previewer = explain ? lazy(() => previewerOf(value, change?.old)) : undefined;
      checkRules(checked, rules, budget, faults, { letsNothingOff, previewer });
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
  return new CompiledSchema(
    root ?? {},
    path,
    { isResource: false, allowance: FOR_NEW_RULES, budget: new Budget(limitsOf(options)) },
    faults.errors,
  );
}
