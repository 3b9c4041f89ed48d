import { BUILT_IN_KINDS } from "./known-kinds.js";

/** By group, the kinds that kwhen has no other use for: rare ones, old ones, and kustomize's own files. */
const OTHER_KINDS: Record<string, string> = {
  "": "Binding",
  "admissionregistration.k8s.io": "MutatingAdmissionPolicy MutatingAdmissionPolicyBinding",
  "authentication.k8s.io": "SelfSubjectReview TokenRequest TokenReview",
  "authorization.k8s.io": "LocalSubjectAccessReview SelfSubjectAccessReview SelfSubjectRulesReview SubjectAccessReview",
  "certificates.k8s.io": "ClusterTrustBundle PodCertificateRequest",
  "coordination.k8s.io": "LeaseCandidate",
  "events.k8s.io": "Event",
  extensions: "DaemonSet Deployment Ingress NetworkPolicy PodSecurityPolicy ReplicaSet",
  "internal.apiserver.k8s.io": "StorageVersion",
  "kustomize.config.k8s.io": "Component Kustomization",
  "networking.k8s.io": "IPAddress ServiceCIDR",
  policy: "Eviction PodSecurityPolicy",
  "resource.k8s.io": "DeviceClass DeviceTaintRule ResourceClaim ResourceClaimTemplate ResourceSlice",
  "storage.k8s.io": "VolumeAttributesClass",
  "storagemigration.k8s.io": "StorageVersionMigration",
};

/** By kind as well as by group, so that a custom resource with a mistaken `apiVersion` is not waved through. */
export function isBuiltIn(group: string, kind: string): boolean {
  const others = Object.hasOwn(OTHER_KINDS, group) ? OTHER_KINDS[group]!.split(" ") : [];
  return others.includes(kind) || BUILT_IN_KINDS.some((known) => known.group === group && known.kind === kind);
}
