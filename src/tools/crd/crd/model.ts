import type { Schema } from "../../../dialects/openapi/schema.js";
import { flag, listOf, text, type Field, type ValueOf } from "../../../rules/fields.js";
import { bytes, int32, struct, time } from "../decoding.js";
import { METADATA } from "../metadata.js";
import { SCHEMA } from "../schema/model.js";

export const CRD_GROUP = "apiextensions.k8s.io";
export const CRD_KIND = "CustomResourceDefinition";

const NAMES = struct({
  plural: text,
  singular: text,
  kind: text,
  listKind: text,
  shortNames: listOf(text),
  categories: listOf(text),
});

const SCALE = struct({ specReplicasPath: text, statusReplicasPath: text, labelSelectorPath: text });
const COLUMN = struct({ name: text, type: text, format: text, description: text, priority: int32, jsonPath: text });

const VERSION = struct(
  {
    name: text,
    served: flag,
    storage: flag,
    deprecated: flag,
    schema: struct({ openAPIV3Schema: SCHEMA as Field<Schema> }),
    subresources: struct({ status: struct({}), scale: SCALE }),
    additionalPrinterColumns: listOf(COLUMN),
    selectableFields: listOf(struct({ jsonPath: text })),
  },
  { deprecationWarning: text },
);

const SERVICE = struct({ namespace: text, name: text, path: text, port: int32 });
const CLIENT = struct({ service: SERVICE, caBundle: bytes }, { url: text });
const CONVERSION = struct({
  strategy: text,
  webhook: struct({ clientConfig: CLIENT, conversionReviewVersions: listOf(text) }),
});

const SPEC = struct({
  group: text,
  names: NAMES,
  scope: { ...text, words: ["Namespaced", "Cluster"] },
  versions: listOf(VERSION),
  conversion: CONVERSION,
  preserveUnknownFields: flag,
});

export const CRD = struct({
  apiVersion: text,
  kind: text,
  metadata: METADATA,
  spec: SPEC,
  status: struct({
    conditions: listOf(struct({ type: text, status: text, lastTransitionTime: time, reason: text, message: text })),
    acceptedNames: NAMES,
    storedVersions: listOf(text),
  }),
});

export type Names = ValueOf<typeof NAMES>;
export type Scale = ValueOf<typeof SCALE>;
export type Column = ValueOf<typeof COLUMN>;
export type Version = ValueOf<typeof VERSION>;
export type Service = ValueOf<typeof SERVICE>;
export type Conversion = ValueOf<typeof CONVERSION>;
export type CrdSpec = ValueOf<typeof SPEC>;
export type Crd = ValueOf<typeof CRD>;
