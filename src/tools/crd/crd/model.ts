import type { Schema } from "../../../dialects/openapi/schema.js";
import { flag, listOf, text } from "../../../rules/fields.js";
import type { Tool } from "../../../rules/tool.js";
import { bytes, int32, struct, time } from "../decoding.js";
import { METADATA, type Metadata } from "../metadata.js";
import { SCHEMA } from "../schema/model.js";

export const CRD_GROUP = "apiextensions.k8s.io";
export const CRD_KIND = "CustomResourceDefinition";

export interface Names {
  readonly plural?: string;
  readonly singular?: string;
  readonly kind?: string;
  readonly listKind?: string;
  readonly shortNames?: readonly string[];
  readonly categories?: readonly string[];
}

export interface Column {
  readonly name?: string;
  readonly type?: string;
  readonly format?: string;
  readonly jsonPath?: string;
}

export interface Scale {
  readonly specReplicasPath?: string;
  readonly statusReplicasPath?: string;
  readonly labelSelectorPath?: string;
}

export interface Version {
  readonly name?: string;
  readonly served?: true;
  readonly storage?: true;
  readonly deprecated?: true;
  readonly deprecationWarning?: string;
  readonly schema?: { readonly openAPIV3Schema?: Schema };
  readonly subresources?: { readonly status?: object; readonly scale?: Scale };
  readonly additionalPrinterColumns?: readonly Column[];
  readonly selectableFields?: readonly { readonly jsonPath?: string }[];
}

export interface Service {
  readonly namespace?: string;
  readonly name?: string;
  readonly path?: string;
  readonly port?: number;
}

export interface Conversion {
  readonly strategy?: string;
  readonly webhook?: {
    readonly clientConfig?: { readonly url?: string; readonly service?: Service };
    readonly conversionReviewVersions?: readonly string[];
  };
}

export interface CrdSpec {
  readonly group?: string;
  readonly names?: Names;
  readonly scope?: string;
  readonly versions?: readonly Version[];
  readonly conversion?: Conversion;
  readonly preserveUnknownFields?: true;
}

/** A CustomResourceDefinition, decoded by `CRD`. */
export interface Crd {
  readonly metadata?: Metadata;
  readonly spec?: CrdSpec;
}

const NAMES = struct({
  plural: text,
  singular: text,
  kind: text,
  listKind: text,
  shortNames: listOf(text),
  categories: listOf(text),
});

const VERSION = struct(
  {
    name: text,
    served: flag,
    storage: flag,
    deprecated: flag,
    schema: struct({ openAPIV3Schema: SCHEMA }),
    subresources: struct({
      status: struct({}),
      scale: struct({ specReplicasPath: text, statusReplicasPath: text, labelSelectorPath: text }),
    }),
    additionalPrinterColumns: listOf(
      struct({ name: text, type: text, format: text, description: text, priority: int32, jsonPath: text }),
    ),
    selectableFields: listOf(struct({ jsonPath: text })),
  },
  { deprecationWarning: text },
);

const CLIENT = struct(
  { service: struct({ namespace: text, name: text, path: text, port: int32 }), caBundle: bytes },
  { url: text },
);

export const CRD = struct({
  apiVersion: text,
  kind: text,
  metadata: METADATA,
  spec: struct({
    group: text,
    names: NAMES,
    scope: text,
    versions: listOf(VERSION),
    conversion: struct({
      strategy: text,
      webhook: struct({ clientConfig: CLIENT, conversionReviewVersions: listOf(text) }),
    }),
    preserveUnknownFields: flag,
  }),
  status: struct({
    conditions: listOf(struct({ type: text, status: text, lastTransitionTime: time, reason: text, message: text })),
    acceptedNames: NAMES,
    storedVersions: listOf(text),
  }),
});

/** The server judges a CRD as a whole, so lint leaves that to `validate`. */
export const CRDS: Tool = { kinds: [{ group: CRD_GROUP, kind: CRD_KIND, fields: CRD, holdsNoRules: true }] };
