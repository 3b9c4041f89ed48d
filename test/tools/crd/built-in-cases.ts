// Objects of built-in kinds, each with the field at which strict decoding refuses it, if it does.
const object = (apiVersion, kind, fields) => ({ apiVersion, kind, metadata: { name: "a" }, ...fields });
const pod = (container, spec) =>
  object("v1", "Pod", { spec: { containers: [{ name: "a", image: "a", ...container }], ...spec } });
const service = (port) => object("v1", "Service", { spec: { ports: [{ port: 80, ...port }] } });
const memory = (value) => pod({ resources: { limits: { memory: value } } });
const lease = (renewTime) => object("coordination.k8s.io/v1", "Lease", { spec: { renewTime } });
const started = (startTime) => ({ ...pod(), status: { startTime } });
const secret = (data) => object("v1", "Secret", { data });

const CONTAINER = "spec.containers[0]";

export const DECODED = [
  [pod()],
  [pod({ Image: "a" }), `${CONTAINER}.Image`],
  [pod({ imag: null }), `${CONTAINER}.imag`],
  [{ ...pod(), status: { phas: "Running" } }, "status.phas"],
  [{ ...pod(), metadata: { name: "a", clusterName: "old" } }, "metadata.clusterName"],
  [pod({ env: null, args: [null] }, { nodeSelector: { a: null }, affinity: null })],
  [pod({ env: { a: "b" } }), `${CONTAINER}.env`],
  [pod({ env: [{ name: "A", value: 8080 }] }), `${CONTAINER}.env[0].value`],
  [pod({ tty: "true" }), `${CONTAINER}.tty`],
  [pod({ resources: [] }), `${CONTAINER}.resources`],
  [pod({ imagePullPolicy: "Sometimes" })],
  [pod({}, { activeDeadlineSeconds: 2 ** 31 })],
  ...["80", 80.5, 2 ** 31].map((port) => [service({ port }), "spec.ports[0].port"]),
  ...[80, "http", ""].map((targetPort) => [service({ targetPort })]),
  ...[80.5, true, 2 ** 31, {}].map((targetPort) => [service({ targetPort }), "spec.ports[0].targetPort"]),
  ...[1, 0.5, "500m", "1e3", " 1Gi ", "Mi", null].map((value) => [memory(value)]),
  ...["1GB", "", true, "1 Gi", "1K", "1Gi\n", []].map((value) => [
    memory(value),
    `${CONTAINER}.resources.limits.memory`,
  ]),
  ...["2024-01-02T03:04:05Z", "2024-01-02T03:04:05.5+01:00"].map((time) => [started(time)]),
  ...["2024-01-02", "", 1].map((time) => [started(time), "status.startTime"]),
  [lease("2024-01-02T03:04:05.000001Z")],
  ...["05Z", "05.001Z", "05.0000001Z"].map((end) => [lease(`2024-01-02T03:04:${end}`), "spec.renewTime"]),
  ...["YQ==", "", "YWJj\nYWJj"].map((value) => [secret({ a: value })]),
  ...["YQ", "a b", 1234].map((value) => [secret({ a: value }), "data.a"]),
  [object("apps/v1", "ControllerRevision", { revision: 1, data: { any: { thing: 1 } } })],
];
