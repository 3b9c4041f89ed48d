import { expect, test } from "vitest";
import { toV1beta2 } from "../../../src/tools/clusterapi/convert.js";

const deployment = (fields) => ({ spec: { topology: { workers: { machineDeployments: [fields] } } } });

test.each([
  [
    {
      spec: {
        controlPlaneRef: { apiVersion: "a.io/v1", kind: "K", name: "n", namespace: "x" },
        infrastructureRef: null,
      },
    },
    { spec: { controlPlaneRef: { apiGroup: "a.io", kind: "K", name: "n" } } },
  ],
  [
    {
      spec: {
        topology: { class: "c", classNamespace: "x", rolloutAfter: "t", controlPlane: { nodeDrainTimeout: "1m30s" } },
      },
    },
    {
      spec: {
        topology: {
          classRef: { name: "c", namespace: "x" },
          controlPlane: { deletion: { nodeDrainTimeoutSeconds: 90 } },
        },
      },
    },
  ],
  [
    deployment({ machineHealthCheck: { enable: false, unhealthyConditions: [{ type: "Ready", timeout: "5m" }] } }),
    deployment({
      healthCheck: { enabled: false, checks: { unhealthyNodeConditions: [{ type: "Ready", timeoutSeconds: 300 }] } },
    }),
  ],
  [
    deployment({
      strategy: { remediation: { maxInFlight: 2 }, rollingUpdate: { deletePolicy: "Oldest", maxSurge: 1 } },
    }),
    deployment({
      healthCheck: { remediation: { maxInFlight: 2 } },
      deletion: { order: "Oldest" },
      rollout: { strategy: { rollingUpdate: { maxSurge: 1 } } },
    }),
  ],
  [
    {
      status: {
        controlPlaneReady: true,
        conditions: ["old"],
        v1beta2: { conditions: ["new"] },
        failureDomains: { b: {}, a: { controlPlane: true } },
      },
    },
    {
      status: {
        initialization: { controlPlaneInitialized: true },
        conditions: ["new"],
        deprecated: { v1beta1: { conditions: ["old"] } },
        failureDomains: [{ name: "a", controlPlane: true }, { name: "b" }],
      },
    },
  ],
])("%j", (old, converted) => {
  const before = structuredClone(old);
  expect(toV1beta2(old)).toEqual({ apiVersion: "cluster.x-k8s.io/v1beta2", ...converted });
  expect(old).toEqual(before);
});
