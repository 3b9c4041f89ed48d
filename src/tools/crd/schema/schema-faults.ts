// What the server says of a schema. Structure, defaults and rules are checked in turn, each only if the last was sound.
import type { Schema } from "../../../dialects/openapi/schema.js";
import { addAll, forbidden, invalid, type Fault } from "../faults.js";
import type { FieldPath } from "../field-path.js";
import { RESOURCE_FIELDS } from "../metadata.js";
import type { SchemaContext } from "./context.js";
import { findDefaultFaults } from "./default-faults.js";
import { branchesOf, partsOf, type Child } from "./model.js";
import { checkRestrictions, isBeyondStructural } from "./restrictions.js";
import { RuleFaults, surroundingsOfParts, type Surroundings } from "./rule-faults.js";
import { checkStructural } from "./structural.js";

interface NodeSurroundings extends Surroundings {
  /** Whether the node is in a resource's `apiVersion`, `kind` or `metadata`. */
  readonly isInResourceFields: boolean;
  /** Why it may have no default, if so. */
  readonly noDefaults: string | undefined;
}

/** One walk over every node, for the faults that no stage holds back. */
class Survey {
  readonly faults: Fault[] = [];
  /** The nodes with rules that have no fault at or below them. */
  readonly ruleNodes: (readonly [Schema, FieldPath, NodeSurroundings])[] = [];
  isBeyondStructural = false;
  private readonly context: SchemaContext;

  constructor(context: SchemaContext) {
    this.context = context;
  }

  visit(schema: Schema, path: FieldPath, surroundings: NodeSurroundings): void {
    const { faults } = this;
    const earlier = faults.length;
    this.isBeyondStructural ||= isBeyondStructural(schema);
    addAll(faults, checkRestrictions(schema, path));
    if (schema.uniqueItems && this.context.isResource) {
      const detail = "uniqueItems cannot be set to true since the runtime complexity becomes quadratic";
      faults.push({ ...forbidden(path.child("uniqueItems"), detail), hint: "use `x-kubernetes-list-type: set`" });
    }
    if (surroundings.noDefaults && schema.default !== undefined) {
      faults.push(forbidden(path.child("default"), `must not be set ${surroundings.noDefaults}`));
    }
    if (surroundings.isInResourceFields && schema["x-kubernetes-embedded-resource"]) {
      faults.push(forbidden(path.child("x-kubernetes-embedded-resource"), "must not be used inside of resource meta"));
    }
    for (const part of partsOf(schema, path)) {
      this.visit(part.schema, part.path, this.surroundingsOf(part, schema, path, surroundings));
    }
    for (const branch of branchesOf(schema, path)) this.visit(branch.schema, branch.path, surroundings);
    if (schema["x-kubernetes-validations"] && faults.length === earlier)
      this.ruleNodes.push([schema, path, surroundings]);
  }

  private surroundingsOf(
    { role, name = "" }: Child,
    parent: Schema,
    path: FieldPath,
    outer: NodeSurroundings,
  ): NodeSurroundings {
    const isRoot = this.context.isResource && parent === this.context.root;
    const isResourceField =
      (isRoot || parent["x-kubernetes-embedded-resource"] === true) && RESOURCE_FIELDS.includes(name);
    let { noDefaults } = outer;
    if (isRoot && isResourceField) noDefaults = `in top-level ${name}`;
    if (role === "values" && outer.isInResourceFields) {
      noDefaults = "inside additionalProperties applying to object metadata";
    }
    const { occurrences, unmatchedList } = surroundingsOfParts(parent, path, outer);
    return { occurrences, unmatchedList, isInResourceFields: outer.isInResourceFields || isResourceField, noDefaults };
  }
}

export function findSchemaFaults(context: SchemaContext, path: FieldPath): Fault[] {
  const { root, isResource, patternOf, rules } = context;
  const survey = new Survey(context);
  survey.visit(root, path, {
    occurrences: 1,
    unmatchedList: undefined,
    isInResourceFields: false,
    noDefaults: undefined,
  });
  const { faults } = survey;
  if (isResource && root.nullable) {
    faults.push(forbidden(path.child("nullable"), "nullable cannot be true at the root"));
  }
  // `$schema` is the one such keyword that has no fault of its own.
  if (survey.isBeyondStructural) {
    return faults.length > 0 ? faults : [invalid(path, "", "OpenAPIV3Schema 'schema' is not supported")];
  }

  const structural = checkStructural(root, path, isResource, patternOf);
  const blocking = structural.length > 0 ? structural : findDefaultFaults(context, path);
  if (blocking.length > 0) return blocking.concat(faults);
  const ruleFaults = new RuleFaults(rules);
  for (const node of survey.ruleNodes) ruleFaults.checkNode(...node);
  return faults.concat(ruleFaults.finish(path));
}
