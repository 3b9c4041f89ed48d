// Checks a value against OpenAPI's own keywords.
import type { Budget } from "../../../base/values/budget.js";
import { isMap, type DataMap } from "../../../base/values/data.js";
import { dataKey } from "../../../base/values/identity.js";
import { isNumeric } from "../../../base/values/number.js";
import type { Pattern } from "../../../base/values/pattern.js";
import { goQuote } from "../../../dialects/go/quote.js";
import { findFormat } from "../../../dialects/openapi/formats/index.js";
import { fieldOf, propertyOf, type Schema } from "../../../dialects/openapi/schema.js";
import { addAll, FAULT_STEPS, invalid, noFaults, required, tooMany, type Fault, type Faults } from "../faults.js";
import type { FieldPath } from "../field-path.js";
import type { Change } from "./change.js";
import { hasBranches } from "./model.js";
import { checkEnum, checkNumber, checkText, checkType, inBody, wrongType } from "./scalars.js";

/** When no branch of `anyOf` or `oneOf` fits, the server shows the errors of the one with the highest score. */
interface ScoredFaults extends Faults {
  score: number;
}

/** What any value scores for the checks that the server always runs on its kind. */
const BASE_SCORE = 5;

export interface KeywordContext {
  readonly budget: Budget;
  /** For the defaults in a CRD, the server forgets `x-kubernetes-int-or-string`, and knows two more formats. */
  readonly isCrdDefault?: boolean;
  readonly patternOf: (schema: Schema) => Pattern | undefined;
}

class KeywordCheck {
  readonly found: ScoredFaults = { ...noFaults(), score: 0 };
  private readonly context: KeywordContext;

  constructor(context: KeywordContext) {
    this.context = context;
  }

  visit(value: unknown, schema: Schema, path: FieldPath, change: Change | undefined): void {
    const { errors, warnings } = this.found;
    const earlier = errors.length;
    this.context.budget.charge(1);
    const isIntOrString = schema["x-kubernetes-int-or-string"] && !this.context.isCrdDefault;
    const types = isIntOrString ? ["integer", "string"] : schema.type ? [schema.type] : [];
    const typeFault = checkType(value, types, schema, path);
    this.add(typeFault);
    if (value === null) {
      this.found.score += typeFault ? 0 : 1;
    } else {
      const hasType = types.length > 0 || findFormat(schema.format);
      this.found.score += BASE_SCORE + (hasType ? (typeFault ? 1 : 2) : 0);
      this.combinators(value, schema, path);
      this.byKind(value, schema, path, change);
    }
    this.add(checkEnum(value, schema, path, this.context.budget));
    if (errors.length > earlier && change?.isUntouched) addAll(warnings, errors.splice(earlier));
  }

  private add(fault: Fault | undefined): void {
    if (!fault) return;
    this.context.budget.charge(FAULT_STEPS + (fault.message.length >> 2));
    this.found.errors.push(fault);
  }

  private byKind(value: unknown, schema: Schema, path: FieldPath, change: Change | undefined): void {
    if (typeof value === "string") {
      const format = findFormat(schema.format, this.context.isCrdDefault);
      if (format) this.found.score++;
      if (format) this.context.budget.charge(value.length);
      this.add(checkText(value, schema, this.context.patternOf(schema), path, this.context.budget));
      if (format?.(value) === false) this.add(wrongType(path, schema.format!, value));
    } else if (isNumeric(value)) {
      this.found.score++;
      for (const fault of checkNumber(value, schema, path)) this.add(fault);
    } else if (Array.isArray(value)) {
      this.found.score++;
      this.list(value, schema, path, change);
    } else if (isMap(value)) {
      this.object(value, schema, path, change);
    }
  }

  private size(size: number, least: number | undefined, most: number | undefined, what: string, path: FieldPath): void {
    if (least !== undefined && size < least) this.add(inBody(path, size, `should have at least ${least} ${what}`));
    if (most !== undefined && size > most) this.add(tooMany(path, size, most));
  }

  private list(list: readonly unknown[], schema: Schema, path: FieldPath, change: Change | undefined): void {
    const { items } = schema;
    if (items) list.forEach((item, index) => this.visit(item, items, path.key(index), change?.at(index)));
    this.size(list.length, schema.minItems, schema.maxItems, "items", path);
    if (schema.uniqueItems && new Set(list.map((item) => dataKey(item, this.context.budget))).size < list.length) {
      this.add(inBody(path, "", "shouldn't contain duplicates"));
    }
  }

  private object(object: DataMap, schema: Schema, path: FieldPath, change: Change | undefined): void {
    const keys = Object.keys(object);
    this.context.budget.charge(keys.length + (schema.required?.length ?? 0));
    this.size(keys.length, schema.minProperties, schema.maxProperties, "properties", path);
    for (const key of keys) {
      const field = fieldOf(schema, key);
      if (field) this.visit(object[key], field, path.child(key), change?.at(key));
      if (schema.additionalProperties === false && !propertyOf(schema, key)) {
        this.add(invalid(path.within(key), key, `${path.field}.${key} in body is a forbidden property`));
      }
    }
    for (const key of schema.required ?? []) if (!Object.hasOwn(object, key)) this.add(required(path.child(key)));
  }

  private merge({ errors, score }: ScoredFaults): void {
    addAll(this.found.errors, errors);
    this.found.score += score;
  }

  private combinators(value: unknown, schema: Schema, path: FieldPath): void {
    if (!hasBranches(schema)) return;
    const attempt = (branch: Schema): ScoredFaults => {
      const check = new KeywordCheck(this.context);
      // Inside a branch, an untouched value is not let off.
      check.visit(value, branch, path, undefined);
      return check.found;
    };
    const fits = ({ errors }: ScoredFaults): boolean => errors.length === 0;
    const closest = (branches: ScoredFaults[]): ScoredFaults =>
      branches.reduce((best, next) => (next.score > best.score ? next : best));
    const refuse = (complaint: string): void =>
      this.add(invalid(path.named(""), "", `${goQuote(path.field)} ${complaint}`));

    if (schema.anyOf) {
      const branches = schema.anyOf.map(attempt);
      if (!branches.some(fits)) refuse("must validate at least one schema (anyOf)");
      this.merge(branches.find(fits) ?? closest(branches));
    }
    if (schema.oneOf) {
      const branches = schema.oneOf.map(attempt);
      const fitting = branches.filter(fits);
      const count = fitting.length === 0 ? "none valid" : `${fitting.length} valid alternatives`;
      if (fitting.length !== 1) refuse(`must validate one and only one schema (oneOf). Found ${count}`);
      if (fitting.length <= 1) this.merge(fitting[0] ?? closest(branches));
    }
    if (schema.allOf) {
      const branches = schema.allOf.map(attempt);
      for (const branch of branches) this.merge(branch);
      if (!branches.every(fits)) {
        refuse(`must validate all the schemas (allOf)${branches.some(fits) ? "" : ". None validated"}`);
      }
    }
    if (schema.not && fits(attempt(schema.not))) refuse("must not validate the schema (not)");
  }
}

/** Branches may find the same fault again. */
function distinct(faults: readonly Fault[]): Iterable<Fault> {
  return new Map(faults.map((fault) => [`${fault.path.field} ${fault.message}`, fault])).values();
}

export function checkKeywords(
  value: unknown,
  schema: Schema,
  path: FieldPath,
  change: Change | undefined,
  context: KeywordContext,
): Faults {
  const check = new KeywordCheck(context);
  check.visit(value, schema, path, change);
  return { errors: [...distinct(check.found.errors)], warnings: [...distinct(check.found.warnings)] };
}
