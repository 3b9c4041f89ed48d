// What Kubernetes' OpenAPI does not say about the words in a field. Types are named without their group and version.
type Words = Readonly<Record<string, string>>;

/** The standard types of the `conditions` in each type of status. Controllers may add their own. */
export const CONDITION_TYPES: Words = {
  DeploymentStatus: "Available Progressing ReplicaFailure",
  NodeStatus: "Ready MemoryPressure DiskPressure PIDPressure NetworkUnavailable",
  PodStatus: "Ready ContainersReady Initialized PodScheduled PodReadyToStartContainers DisruptionTarget",
};

/** Fields that take any text, but mostly hold one of these. */
export const USUAL_VALUES: Words = {
  "Event.type": "Normal Warning",
};

/** Fields in which the API server takes only these. */
export const ENUMS: Words = {};
