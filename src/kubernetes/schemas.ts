// The types of the kinds that some rules may meet: the built-in ones, and those of the CRDs at hand.
import { slipOf } from "../base/diagnostics/suggest.js";
import { unlessUnreadable } from "../base/diagnostics/unless-unreadable.js";
import { splitApiVersion } from "../base/values/api-version.js";
import { dig, digList, type DataMap } from "../base/values/data.js";
import { groupBy } from "../base/values/group-by.js";
import { lazy, remembered } from "../base/values/memo.js";
import { listItems } from "../base/yaml/objects.js";
import type { Schema } from "../dialects/openapi/schema.js";
import type { Documents } from "../eval/documents.js";
import { T, type KindTypes, type Type } from "../eval/types.js";
import { union } from "../eval/union.js";
import { builtInSchemas } from "./built-in-schemas.js";
import { definedKinds, resolveKind } from "./kinds.js";
import { BUILT_IN_KINDS } from "./known-kinds.js";
import { definedBy, type GroupKind } from "./object-name.js";
import { typeOfSchema } from "./schema-types.js";

export interface SchemaSources {
  /** The objects of the input files, among which may be CRDs. */
  readonly inputs?: () => readonly unknown[];
  /** Objects that rules will see, beside those of the source. */
  readonly objects?: readonly unknown[];
  /** Asked only when a rule is checked. If its data is not loaded yet, the check throws, and is to be tried again. */
  readonly source?: (() => Documents | undefined) | undefined;
}

const CRD = { group: "apiextensions.k8s.io", kind: "CustomResourceDefinition" };

const keyOf = ({ group, kind }: GroupKind): string => `${group}/${kind}`;

const isOfKind = (object: unknown, { group, kind }: GroupKind): boolean =>
  dig(object, "kind") === kind && splitApiVersion(String(dig(object, "apiVersion"))).group === group;

/** A version without a schema takes any field, and so does an old CRD that prunes nothing. */
function schemasIn(crd: unknown): Schema[] {
  if (dig(crd, "spec", "preserveUnknownFields") === true) return [{}];
  return digList(crd, "spec", "versions").map((version) => (dig(version, "schema", "openAPIV3Schema") ?? {}) as Schema);
}

export class Schemas implements KindTypes {
  private readonly sources: SchemaSources;
  private readonly types = new Map<string, Type>();
  private readonly resolved = new Map<string, GroupKind | undefined>();

  constructor(sources: SchemaSources = {}) {
    this.sources = sources;
  }

  /** For rules over some data, whose objects count as those of the source do. */
  static around(data: unknown, source: Documents | undefined): Schemas {
    const objectsIn = (value: unknown): unknown[] => listItems(value)?.flatMap(objectsIn) ?? [value];
    return new Schemas({ objects: objectsIn(data), source: () => source });
  }

  private readonly givenCrds = lazy(() =>
    [...(this.sources.inputs?.() ?? []), ...(this.sources.objects ?? [])].filter((object) => isOfKind(object, CRD)),
  );

  private readonly givenKinds = lazy(() => definedKinds(this.givenCrds()));

  /** By the kind that each defines, the installed ones too. */
  private readonly crds = lazy(() =>
    groupBy([...this.givenCrds(), ...this.realObjects(CRD, undefined)], (crd) =>
      unlessUnreadable(() => keyOf(definedBy(crd))),
    ),
  );

  /** Those of the namespace come first: it may be all that the source has, or may read. */
  private *realObjects(kind: GroupKind, namespace: string | undefined): Generator<unknown> {
    yield* this.sources.objects?.filter((object) => isOfKind(object, kind)) ?? [];
    const source = this.sources.source?.();
    for (const place of source ? new Set([namespace, undefined]) : []) {
      const name = kind.group ? `${kind.kind}.${kind.group}` : kind.kind;
      for (const batch of unlessUnreadable(() => source!.collection(name, place))?.batches ?? []) {
        yield* unlessUnreadable(() => batch.read()) ?? [];
      }
    }
  }

  private resolve(name: string, namespace: string | undefined): GroupKind | undefined {
    const known = unlessUnreadable(() => resolveKind(name, [this.givenKinds]));
    if (known && !known.isCustom) return known;
    return unlessUnreadable(() => this.sources.source?.()?.collection(name, namespace).kind) ?? known;
  }

  typeOf(name: string, namespace?: string): Type | undefined {
    const kind = remembered(this.resolved, JSON.stringify([name, namespace]), () => this.resolve(name, namespace));
    return kind && this.ofKind(kind, namespace);
  }

  nearKind(name: string): string | undefined {
    const kinds = [...BUILT_IN_KINDS, ...this.givenKinds()];
    const names = kinds.map(({ kind, plural }) => (/^[A-Z]/.test(name) ? kind : plural));
    return names.includes(name) ? undefined : slipOf(name, names)?.meant;
  }

  /** A field is known if any version has it. A kind with no schema has the usual `metadata`, and any other field. */
  ofKind(wanted: GroupKind, namespace?: string): Type {
    const { group, kind } = wanted;
    return remembered(this.types, JSON.stringify([group, kind, namespace]), () => {
      const builtIn = builtInSchemas(wanted).map(({ schema }) => schema);
      const crds = builtIn.length > 0 ? [] : (this.crds().get(keyOf(wanted)) ?? []);
      const defined = crds.flatMap((crd) => unlessUnreadable(() => schemasIn(crd)) ?? []);
      const origin = { kind, path: "", realValues: () => this.realObjects(wanted, namespace) };
      const schemas = builtIn.length + defined.length > 0 ? [...builtIn, ...defined] : [{}];
      return union(schemas.map((schema) => typeOfSchema(schema, origin, true)));
    });
  }

  /** Of data that is at hand: an object, a `List` or several documents, by the kinds that it holds. */
  ofData(data: unknown): Type {
    if (Array.isArray(data)) return data.length > 0 ? T.list(union(data.map((item) => this.ofData(item)))) : T.any;
    const items = listItems(data);
    if (items) {
      const fields = { apiVersion: T.text, kind: T.text, metadata: T.any, items: this.ofData(items) };
      return T.map({ ...Object.fromEntries(Object.keys(data as DataMap).map((key) => [key, T.any])), ...fields });
    }
    const [apiVersion, kind] = [dig(data, "apiVersion"), dig(data, "kind")];
    const isObject = typeof apiVersion === "string" && typeof kind === "string";
    return isObject ? this.ofKind({ group: splitApiVersion(apiVersion).group, kind }) : T.any;
  }
}
