// What the server says of a schema. Structure, defaults and rules are checked in turn, each only if the last was sound.
import { addAll, forbidden, invalid, type Fault } from "../faults.js";
import type { FieldPath } from "../field-path.js";
import type { SchemaContext } from "./context.js";
import { findDefaultFaults } from "./default-faults.js";
import { branchesOf, partsOf, type Child } from "./model.js";
import { isInResourceFields, isResourceField, type SchemaNode } from "./nodes.js";
import { checkRestrictions, isBeyondStructural } from "./restrictions.js";
import { RuleFaults } from "./rule-faults.js";
import { checkStructural } from "./structural.js";

/** Where the node is, if that is a place without defaults. */
function placeWithoutDefaults(node: SchemaNode): string | undefined {
  const { parent, role, name } = node;
  if (!parent) return undefined;
  if (role === "values" && isInResourceFields(parent)) return "inside additionalProperties applying to object metadata";
  return parent.role === "root" && isResourceField(node) ? `in top-level ${name}` : placeWithoutDefaults(parent);
}

/** The one walk over every node. It finds the faults that no stage holds back, and lists the nodes for the stages. */
class Survey {
  readonly faults: Fault[] = [];
  /** Those outside all branches, each before its parts. */
  readonly nodes: SchemaNode[] = [];
  /** The nodes with rules that have no fault at or below them. */
  readonly ruleNodes: SchemaNode[] = [];
  isBeyondStructural = false;
  private readonly isResource: boolean;

  constructor(isResource: boolean) {
    this.isResource = isResource;
  }

  visit(node: SchemaNode, isInBranch: boolean): void {
    const { schema, path } = node;
    const { faults } = this;
    const earlier = faults.length;
    if (!isInBranch) this.nodes.push(node);
    this.isBeyondStructural ||= isBeyondStructural(schema);
    addAll(faults, checkRestrictions(schema, path));
    if (schema.uniqueItems && this.isResource) {
      const detail = "uniqueItems cannot be set to true since the runtime complexity becomes quadratic";
      faults.push({ ...forbidden(path.child("uniqueItems"), detail), hint: "use `x-kubernetes-list-type: set`" });
    }
    const place = schema.default !== undefined && placeWithoutDefaults(node);
    if (place) faults.push(forbidden(path.child("default"), `must not be set ${place}`));
    if (schema["x-kubernetes-embedded-resource"] && isInResourceFields(node)) {
      faults.push(forbidden(path.child("x-kubernetes-embedded-resource"), "must not be used inside of resource meta"));
    }
    this.visitAll(partsOf(schema, path), node, isInBranch);
    this.visitAll(branchesOf(schema, path), node, true);
    if (schema["x-kubernetes-validations"] && faults.length === earlier) this.ruleNodes.push(node);
  }

  private visitAll(children: readonly Child[], parent: SchemaNode, isInBranch: boolean): void {
    children.forEach(({ schema, path, role, name }) => this.visit({ schema, path, role, name, parent }, isInBranch));
  }
}

export function findSchemaFaults(context: SchemaContext, path: FieldPath): Fault[] {
  const { root, isResource, patternOf, rules } = context;
  const survey = new Survey(isResource);
  survey.visit({ schema: root, path, role: isResource ? "root" : "property", parent: undefined }, false);
  const { faults } = survey;
  if (isResource && root.nullable) {
    faults.push(forbidden(path.child("nullable"), "nullable cannot be true at the root"));
  }
  // `$schema` is the one such keyword that has no fault of its own.
  if (survey.isBeyondStructural) {
    return faults.length > 0 ? faults : [invalid(path, "", "OpenAPIV3Schema 'schema' is not supported")];
  }

  const structural = checkStructural(survey.nodes, patternOf);
  const blocking = structural.length > 0 ? structural : findDefaultFaults(survey.nodes, context);
  if (blocking.length > 0) return blocking.concat(faults);
  const ruleFaults = new RuleFaults(rules);
  for (const node of survey.ruleNodes) ruleFaults.checkNode(node);
  return faults.concat(ruleFaults.finish(path));
}
