// What Cluster API asks of a variable's schema, beyond what the API server asks of any.
import { Budget } from "../../../base/values/budget.js";
import type { Schema } from "../../../dialects/openapi/schema.js";
import { asInt64 } from "../../../dialects/go/wording.js";
import { addAll, invalid, noFaults, tooMany, type Fault } from "../../crd/faults.js";
import { FieldPath } from "../../crd/field-path.js";
import type { CompiledSchema } from "../../crd/schema/compiled.js";
import { checkKeywords } from "../../crd/schema/keywords.js";
import { branchesOf, partsOf } from "../../crd/schema/model.js";
import { checkRules } from "../../crd/schema/rule-check.js";

/** The ClusterClass CRD says so, and it does not look into the schemas of a variable's parts. */
const MOST_ENUM_ENTRIES = 100;

/** Its Go type for a schema is narrower than a CRD's. */
function* typeFaults(schema: Schema, path: FieldPath): Generator<Fault> {
  for (const bound of ["minimum", "maximum"] as const) {
    if (schema[bound] === undefined || asInt64(schema[bound]) !== undefined) continue;
    const hint = "use a whole number, or a rule under `x-kubernetes-validations`";
    yield { ...invalid(path.child(bound), schema[bound], "Cluster API takes only a 64-bit integer as a bound"), hint };
  }
  if (typeof schema.additionalProperties === "boolean") {
    const hint = schema.additionalProperties
      ? "give the schema of the values, or write `x-kubernetes-preserve-unknown-fields: true`"
      : "remove it: unknown fields are refused anyway";
    const detail = "Cluster API takes only a schema here";
    yield { ...invalid(path.child("additionalProperties"), schema.additionalProperties, detail), hint };
  }
}

/** As it is written, without defaults. Rules count only where the node has some of its own. */
function sampleFaults(value: unknown, schema: Schema, path: FieldPath, whole: CompiledSchema, budget: Budget): Fault[] {
  if (value == null) return [];
  const { errors } = checkKeywords(value, schema, path, undefined, { budget, patternOf: whole.patternOf });
  if (errors.length > 0 || !schema["x-kubernetes-validations"]) return errors;
  const found = noFaults();
  checkRules({ value, schema, path, change: undefined }, whole.rules, budget, found);
  return found.errors;
}

/** For a schema that has no `faults` of its own. */
export function variableSchemaFaults(whole: CompiledSchema, name: string): Fault[] {
  const faults: Fault[] = [];
  const budget = new Budget(whole.limits);
  const visit = (schema: Schema, path: FieldPath): void => {
    const entries = schema.enum ?? [];
    addAll(faults, typeFaults(schema, path));
    addAll(faults, sampleFaults(schema.example, schema, path.child("example"), whole, budget));
    if (schema === whole.root && entries.length > MOST_ENUM_ENTRIES) {
      const hint = "use a `pattern`, or a rule under `x-kubernetes-validations`";
      faults.push({ ...tooMany(path.child("enum"), entries.length, MOST_ENUM_ENTRIES), hint });
    }
    for (const [index, entry] of entries.entries()) {
      addAll(faults, sampleFaults(entry, schema, path.child("enum").key(index), whole, budget));
    }
    for (const below of [...partsOf(schema, path), ...branchesOf(schema, path)]) visit(below.schema, below.path);
  };
  visit(whole.root, FieldPath.root.named(name));
  return faults;
}
