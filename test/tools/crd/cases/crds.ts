import { lines, withRoot } from "./build.js";

const ROOT = `{type: object, properties: {metadata: {type: object, properties: {name: {type: string}}},
  spec: {type: object, properties: {a: {type: string, default: a}, map: {type: object, additionalProperties: {type: integer}}}}}}`;
const PLAIN = "schema: {openAPIV3Schema: {type: object}}";
const OTHER = "schema: {openAPIV3Schema: {type: object, properties: {a: {type: string}}}}";
const SELECTS = "selectableFields: [{jsonPath: .a}]";

const SPECS = [
  ...lines`
    {group: ''}
    {group: Example.com}
    {group: example}
    {scope: null}
    {scope: cluster}
    {scope: [Cluster]}
    {names: {plural: widgets}}
    {names: {kind: Widget, plural: my.widgets, singular: Widget, listKind: Widget, shortNames: [w, 1w], categories: [All]}}
    {names: {kind: 1Widget, plural: widgets, short: a}}
    {preserveUnknownFields: true, conversion: {strategy: Webhook}}
    {preserveUnknownFields: false, conversion: {strategy: None}}
    {conversion: {}}
    {conversion: {strategy: Other, webhook: {clientConfig: {}, conversionReviewVersions: [v1]}}}
    {conversion: {strategy: Webhook, webhook: {clientConfig: {}, conversionReviewVersions: [v2, v2, V3]}}}
    {conversion: {strategy: Webhook, webhook: {clientConfig: {url: 'http://u:p@/a?b#c'}}}}
    {conversion: {strategy: Webhook, webhook: {clientConfig: {url: 'https://a b'}}}}
    {conversion: {strategy: Webhook, webhook: {clientConfig: {service: {port: 0, path: 'a//B/'}}}}}
    {conversion: {strategy: Webhook, webhook: {clientConfig: {service: {name: a, namespace: b, path: /convert}, caBundle: Cg==}}}}
    {conversion: {strategy: Webhook, webhook: {clientConfig: {caBundle: not base64}}}}
    {versions: []}
    {versions: [null]}
    {versions: [{name: v1, storage: true, schema: {}}]}`,
  `{versions: [{name: V1, storage: true, ${PLAIN}}, {name: V1, storage: true, ${PLAIN}}, {name: v2, storage: true}]}`,
  `{versions: [{name: v1, storage: true, ${PLAIN}, subresources: {scale: {}}}, {name: v2, schema: {openAPIV3Schema: {}}, additionalPrinterColumns: [{}]}]}`,
  `{versions: [{name: v1, storage: true, schema: {openAPIV3Schema: {nullable: false}}}, {name: v2, schema: {openAPIV3Schema: {title: ''}}}]}`,
  `{versions: [{name: v1, storage: true, ${OTHER}, ${SELECTS}}, {name: v2, ${OTHER}}]}`,
  `{versions: [{name: v1, storage: true, ${OTHER}, ${SELECTS}}, {name: v2, ${PLAIN}, ${SELECTS}}]}`,
  `{versions: [{name: v1, storage: true, ${OTHER}}, {name: v2, ${PLAIN}, ${SELECTS}}]}`,
];

const VERSIONS = [
  ...lines`
    {deprecationWarning: old}
    {deprecated: true, deprecationWarning: ''}
    {deprecated: true, deprecationWarning: "é\told"}
    {subresources: {status: {a: 1}}}
    {subresources: {scale: {specReplicasPath: spec.a, statusReplicasPath: .status, labelSelectorPath: .metadata.a}}}
    {additionalPrinterColumns: [{name: a, type: text, format: long, jsonPath: a}, {name: a, type: date, priority: 1, jsonPath: '.a[*'}]}
    {additionalPrinterColumns: [{name: a, type: date, jsonPath: .a, priority: 3000000000}]}
    {selectableFields: [{}, {jsonPath: .spec.a}, {jsonPath: .spec.a}, {jsonPath: .spec}, {jsonPath: .metadata.name}, {jsonPath: "['spec']"}, {jsonPath: spec.a}, {jsonPath: .spec.}, {jsonPath: .b}]}`,
  `{deprecated: true, deprecationWarning: ${"a".repeat(257)}}`,
  `{selectableFields: [${Array.from("abcdefghi", (key) => `{jsonPath: .spec.map.${key}}`)}]}`,
];

const APPROVALS = [undefined, "unapproved, for now", "https://example.com/approval", "approved", "/path"];

export const CRDS = [
  ...SPECS.map((spec) => withRoot(spec, ROOT, { spec })),
  ...VERSIONS.map((version) => withRoot(version, ROOT, { version })),
  ...[
    "{name: other.example.com}",
    "{name: null}",
    "{namespace: Any, labels: {a: b c}}",
    "{generateName: a-}",
    "{label: {}}",
  ].map((metadata) => withRoot(`metadata ${metadata}`, ROOT, { metadata })),
  ...APPROVALS.map((approval) =>
    withRoot(`approval ${approval}`, ROOT, {
      spec: { group: "widgets.k8s.io" },
      metadata: { annotations: approval ? { "api-approved.kubernetes.io": approval } : {} },
    }),
  ),
  withRoot("a group that only looks protected", ROOT, { spec: { group: "x-k8s.io" } }),
];
