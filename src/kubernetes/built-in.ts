// Which kinds are built in, and which of their versions an API server serves by default.
import { builtInKinds, builtInSchemas, type VersionSchema } from "./built-in-schemas.js";
import type { GroupKind } from "./object-name.js";
import type { Release } from "./release.js";

/** The first release with a stable version, for the groups and kinds that the oldest one lacks. */
const ARRIVALS = new Map([
  ["networking.k8s.io/IPAddress", 33],
  ["networking.k8s.io/ServiceCIDR", 33],
  ["storage.k8s.io/VolumeAttributesClass", 34],
  ["resource.k8s.io", 34],
]);

/** The last release that serves it, for each version that is not stable and yet was on by default. */
const DEPARTURES = new Map([["flowcontrol.apiserver.k8s.io/v1beta3", 31]]);

/** Most custom resources are told by their group alone, without loading the table of schemas. */
const mayBeBuiltIn = (group: string): boolean => !group.includes(".") || group.endsWith(".k8s.io");

/** By kind as well as by group, so that a custom resource with a mistaken `apiVersion` is not waved through. */
export const isBuiltIn = (kind: GroupKind): boolean => mayBeBuiltIn(kind.group) && builtInSchemas(kind).length > 0;

/** A CRD's group has a dot, and is none of Kubernetes' own. */
export function isGroupOfCrds(group: string): boolean {
  return group.includes(".") && !builtInKinds().some((known) => known.group === group);
}

export function arrivalOf({ group, kind }: GroupKind): Release | undefined {
  const minor = ARRIVALS.get(`${group}/${kind}`) ?? ARRIVALS.get(group);
  return minor === undefined ? undefined : { minor };
}

const isStable = (version: string): boolean => /^v\d+$/.test(version);

/** Newest first. */
export function servedVersions(kind: GroupKind, { minor }: Release): VersionSchema[] {
  const hasArrived = minor >= (arrivalOf(kind)?.minor ?? 0);
  return builtInSchemas(kind).filter(({ version, isRemoved }) =>
    isStable(version) ? hasArrived && !isRemoved : minor <= (DEPARTURES.get(`${kind.group}/${version}`) ?? 0),
  );
}
