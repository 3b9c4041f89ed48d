/** One policy rule of a service account. */
export interface Dependent {
  readonly status: "Satisfied" | "NotSatisfied";
  /** `namespaced rule:` or `cluster rule:`, then the rule as JSON. */
  readonly message: string;
  readonly missing?: readonly Missing[];
  /** Grants that almost cover what is missing, each with why it does not. */
  readonly nearGrants?: readonly string[];
}

/** Verbs that nothing grants on a resource, or on a URL. */
export interface Missing {
  readonly verbs: readonly string[];
  /** Whether it must be granted in all namespaces. */
  readonly clusterWide: boolean;
  readonly apiGroup?: string;
  readonly resource?: string;
  readonly resourceName?: string;
  readonly nonResourceURL?: string;
}

/** As OLM writes it under a ClusterServiceVersion's `status.requirementStatus`. The last two are kwhen's. */
export interface RequirementStatus {
  readonly group: string;
  readonly version: string;
  readonly kind: string;
  readonly name: string;
  readonly status:
    "Present" | "NotPresent" | "PresentNotSatisfied" | "PresentNotAvailable" | "DeploymentFound" | "DeploymentNotFound";
  readonly message?: string;
  readonly dependents?: readonly Dependent[];
  readonly hint?: string;
  readonly isNativeApi?: boolean;
}

export interface RequirementsResult {
  /** Whether OLM would let the ClusterServiceVersion leave `Pending`. */
  readonly met: boolean;
  readonly name: string;
  /** The namespace that it was checked for. */
  readonly namespace: string;
  readonly statuses: readonly RequirementStatus[];
  /** What was assumed, and what the source could not show. */
  readonly notes: readonly string[];
}

export type Assessment = Omit<RequirementStatus, "group" | "version" | "kind" | "name">;
