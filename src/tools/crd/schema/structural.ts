// A structural schema says the type of every part of a value, outside `allOf`, `anyOf`, `oneOf` and `not`.
import { KwhenError, recover } from "../../../base/diagnostics/error.js";
import { sameData } from "../../../base/values/identity.js";
import { patternComplaint } from "../../../dialects/go/wording.js";
import { propertyOf, type Schema } from "../../../dialects/openapi/schema.js";
import { forbidden, invalid, required, type Fault } from "../faults.js";
import type { FieldPath } from "../field-path.js";
import type { KeywordContext } from "./keywords.js";
import { branchesOf, hasBranches, partsOf, type Child } from "./model.js";
import type { SchemaNode } from "./nodes.js";

const INT_OR_STRING = [{ type: "integer" }, { type: "string" }];

/** What a branch may not say, and how the server words its absence. */
const NOT_IN_BRANCHES = new Map(
  Object.entries({
    type: "empty",
    title: "empty",
    description: "empty",
    default: "undefined",
    nullable: "false",
    additionalProperties: "undefined",
    "x-kubernetes-preserve-unknown-fields": "false",
    "x-kubernetes-embedded-resource": "false",
    "x-kubernetes-int-or-string": "false",
    "x-kubernetes-list-map-keys": "empty",
    "x-kubernetes-list-type": "undefined",
    "x-kubernetes-map-type": "undefined",
    "x-kubernetes-validations": "empty",
  }),
);

const NEEDS_TYPE = { root: "at the root", items: "for specified array items" };
/** The server does not look at these when it asks whether the root's `metadata` says too much. */
const FREE_IN_METADATA = ["type", "default", "properties", "example", "externalDocs"];

/** A type that another keyword calls for is `Required` if there is none, and `Invalid` if there is another. */
export function wrongSchemaType({ type }: Schema, path: FieldPath, detail: string): Fault {
  return type ? invalid(path.child("type"), type, detail) : required(path.child("type"), detail);
}

class StructuralCheck {
  readonly faults: Fault[] = [];
  private readonly patternOf: KeywordContext["patternOf"];

  constructor(patternOf: KeywordContext["patternOf"]) {
    this.patternOf = patternOf;
  }

  node({ schema, path, role }: SchemaNode): void {
    if (role === "root") this.root(schema, path);
    const isEmbedded = schema["x-kubernetes-embedded-resource"];
    const isIntOrString = schema["x-kubernetes-int-or-string"];
    if (schema.type === "array" && !schema.items) this.faults.push(required(path.child("items"), "must be specified"));
    if (!schema.type && !isEmbedded && !isIntOrString && !schema["x-kubernetes-preserve-unknown-fields"]) {
      const place = role === "root" || role === "items" ? NEEDS_TYPE[role] : "for specified object fields";
      this.faults.push(required(path.child("type"), `must not be empty ${place}`));
    }
    if (isIntOrString) this.intOrString(schema, path);
    if (isEmbedded) this.embedded(schema, path);
    if (isEmbedded || role === "root") this.resourceFields(schema, path);
    this.pattern(schema, path);
    if (hasBranches(schema)) this.branches(schema, path);
  }

  private intOrString(schema: Schema, path: FieldPath): void {
    for (const keyword of ["x-kubernetes-preserve-unknown-fields", "x-kubernetes-embedded-resource"] as const) {
      if (!schema[keyword]) continue;
      this.faults.push(invalid(path.child(keyword), true, "must be false if x-kubernetes-int-or-string is true"));
    }
  }

  private branches(schema: Schema, path: FieldPath): void {
    // The one place where branches may have types.
    const spellsIntOrString = [schema, schema.allOf?.[0]].flatMap((one) =>
      one?.anyOf && sameData(one.anyOf, INT_OR_STRING) ? one.anyOf : [],
    );
    for (const child of branchesOf(schema, path)) this.branch(child, spellsIntOrString);
  }

  private root(schema: Schema, path: FieldPath): void {
    if (schema.type && schema.type !== "object") {
      this.faults.push(wrongSchemaType(schema, path, "must be object at the root"));
    }
    if (schema.additionalProperties !== undefined) {
      this.faults.push(forbidden(path.child("additionalProperties"), "must not be used at the root"));
    }
    const metadata = propertyOf(schema, "metadata") ?? {};
    const saysTooMuch =
      Object.entries(metadata).some(
        ([keyword, value]) =>
          !FREE_IN_METADATA.includes(keyword) && (value !== false || keyword === "additionalProperties"),
      ) || Object.keys(metadata.properties ?? {}).some((name) => name !== "name" && name !== "generateName");
    if (saysTooMuch) {
      const detail = "must not specify anything other than name and generateName, but metadata is implicitly specified";
      this.faults.push(forbidden(path.child("properties").key("metadata"), detail));
    }
    for (const branch of branchesOf(schema, path)) this.declared(branch, schema, path);
  }

  private embedded(schema: Schema, path: FieldPath): void {
    const keyword = "x-kubernetes-embedded-resource";
    if (schema.type !== "object") {
      this.faults.push(wrongSchemaType(schema, path, `must be object if ${keyword} is true`));
    }
    if (schema.additionalProperties !== undefined) {
      this.faults.push(forbidden(path.child("additionalProperties"), `must not be used if ${keyword} is set`));
    }
    if (!schema.properties && !schema["x-kubernetes-preserve-unknown-fields"]) {
      const detail = `must not be empty if ${keyword} is true without x-kubernetes-preserve-unknown-fields`;
      this.faults.push(required(path.child("properties"), detail));
    }
  }

  private resourceFields(schema: Schema, path: FieldPath): void {
    for (const [name, wanted] of Object.entries({ apiVersion: "string", kind: "string", metadata: "object" })) {
      const property = propertyOf(schema, name);
      if (!property || property.type === wanted) continue;
      this.faults.push(
        invalid(path.child("properties").key(name).child("type"), property.type ?? "", `must be ${wanted}`),
      );
    }
  }

  private pattern(schema: Schema, path: FieldPath): void {
    const error = schema.pattern && recover(() => this.patternOf(schema));
    if (!(error instanceof KwhenError)) return;
    const detail = `must be a valid regular expression, but isn't: ${patternComplaint(error)}`;
    this.faults.push({ ...invalid(path.child("pattern"), schema.pattern, detail), hint: error.hint });
  }

  private branch({ schema, path }: Child, exempt: readonly Schema[]): void {
    if (exempt.includes(schema)) return;
    for (const [keyword, value] of Object.entries(schema)) {
      const absence = NOT_IN_BRANCHES.get(keyword);
      const saysNothing =
        keyword === "additionalProperties" ? typeof value === "boolean" : value === false && keyword !== "default";
      if (!absence || saysNothing) continue;
      this.faults.push(forbidden(path.child(keyword), `must be ${absence} to be structural`));
    }
    if (propertyOf(schema, "metadata")) {
      this.faults.push(
        forbidden(path.child("properties").key("metadata"), "must not be specified in a nested context"),
      );
    }
    this.pattern(schema, path);
    for (const child of [...branchesOf(schema, path), ...partsOf(schema, path)]) {
      if (child.role !== "values") this.branch(child, exempt);
    }
  }

  /** What a branch of the root names must also be declared outside it. */
  private declared(branch: Child, outer: Schema, outerPath: FieldPath): void {
    for (const inner of branchesOf(branch.schema, branch.path)) this.declared(inner, outer, outerPath);
    for (const part of partsOf(branch.schema, branch.path)) {
      if (part.role === "values") continue;
      const { name } = part;
      const schema = name === undefined ? outer.items : propertyOf(outer, name);
      const path = name === undefined ? outerPath.child("items") : outerPath.child("properties").key(name);
      if (schema) this.declared(part, schema, path);
      else this.faults.push(required(part.path.named(path.field), `because it is defined in ${part.path.field}`));
    }
  }
}

export function checkStructural(nodes: readonly SchemaNode[], patternOf: KeywordContext["patternOf"]): Fault[] {
  const check = new StructuralCheck(patternOf);
  for (const node of nodes) check.node(node);
  return check.faults;
}
