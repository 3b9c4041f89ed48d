// A node of a schema that knows the nodes above it. Few nodes have a default or a rule, so what those need to know of
// their place is worked out only for them.
import { perObject } from "../../../base/values/memo.js";
import { RESOURCE_FIELDS } from "../metadata.js";
import type { Child } from "./model.js";

export interface SchemaNode extends Omit<Child, "role"> {
  /** `root` is that of a resource. The root of any other value counts as a property. */
  readonly role: Child["role"] | "root";
  readonly parent: SchemaNode | undefined;
}

export const describesResource = ({ role, schema }: SchemaNode): boolean =>
  role === "root" || schema["x-kubernetes-embedded-resource"] === true;

/** Whether it is a resource's `apiVersion`, `kind` or `metadata`. */
export const isResourceField = ({ parent, name = "" }: SchemaNode): boolean =>
  parent !== undefined && describesResource(parent) && RESOURCE_FIELDS.includes(name);

export const isInResourceFields: (node: SchemaNode) => boolean = perObject(
  (node) => isResourceField(node) || (node.parent !== undefined && isInResourceFields(node.parent)),
);
