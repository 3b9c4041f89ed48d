// How much a values template costs, against the same text written in JavaScript.
import assert from "node:assert";
import { compileTemplate } from "kwhen";
import { measureCalls, printRatios } from "./measure.js";

const TEXT = `{{- $release := printf "%s-ingress" .cluster.name | trunc 40 | trimSuffix "-" -}}
nameOverride: {{ $release | quote }}
controller:
  replicaCount: {{ max 2 (div .cluster.workers 10) }}
  image:
    tag: {{ .cluster.version | trimPrefix "v" | replace "+" "-" }}
  ingressClass: {{ .cluster.ingressClass | default "public" | lower }}
  {{- if semverCompare ">=1.30.0-0" .cluster.version }}
  trafficDistribution: PreferClose
  {{- end }}
  allowedRanges: {{ join "," .network.allowed | quote }}
  ports:
  {{- range $index, $port := .network.ports }}
    - name: {{ $port.name }}
      port: {{ $port.number }}
      nodePort: {{ add 30000 $index }}
      tls: {{ if hasSuffix "s" $port.name }}true{{ else }}false{{ end }}
  {{- end }}
  annotations:
  {{- range $key, $value := .annotations }}
    {{ $key }}: {{ quote $value }}
  {{- end }}
  resources: {{- toYaml .resources | nindent 4 }}
`;

const DATA = {
  cluster: { name: "staging-north", version: "v1.32.3+build.2", workers: 48 },
  network: {
    allowed: ["192.0.2.0/24", "198.51.100.0/24", "2001:db8::/32"],
    ports: [
      { name: "http", number: 80 },
      { name: "https", number: 443 },
      { name: "metrics", number: 9090 },
    ],
  },
  annotations: { "example.com/team": "payments", "example.com/idle-timeout": "60", "example.com/scheme": "external" },
  resources: { cpu: "250m", memory: "256Mi" },
};

function inJavaScript({ cluster, network, annotations, resources }) {
  const [major, minor] = cluster.version.slice(1).split(".").map(Number);
  return [
    `nameOverride: ${JSON.stringify(`${cluster.name}-ingress`.slice(0, 40).replace(/-$/, ""))}`,
    "controller:",
    `  replicaCount: ${Math.max(2, Math.trunc(cluster.workers / 10))}`,
    "  image:",
    `    tag: ${cluster.version.replace(/^v/, "").replaceAll("+", "-")}`,
    `  ingressClass: ${(cluster.ingressClass || "public").toLowerCase()}`,
    ...(major > 1 || minor >= 30 ? ["  trafficDistribution: PreferClose"] : []),
    `  allowedRanges: ${JSON.stringify(network.allowed.join(","))}`,
    "  ports:",
    ...network.ports.flatMap(({ name, number }, index) => [
      `    - name: ${name}`,
      `      port: ${number}`,
      `      nodePort: ${30000 + index}`,
      `      tls: ${name.endsWith("s")}`,
    ]),
    "  annotations:",
    ...Object.keys(annotations)
      .sort()
      .map((key) => `    ${key}: ${JSON.stringify(annotations[key])}`),
    "  resources:",
    ...Object.keys(resources)
      .sort()
      .map((key) => `    ${key}: ${resources[key]}`),
    "",
  ].join("\n");
}

const template = compileTemplate(TEXT);
const withUnreadData = { ...DATA, pods: Array.from({ length: 10_000 }, (_, index) => ({ name: `pod-${index}` })) };
assert.equal(template.render(DATA), inJavaScript(DATA));

const functions = {
  "plain JavaScript": () => inJavaScript(DATA),
  render: () => template.render(DATA),
  "render, beside 10,000 unread objects": () => template.render(withUnreadData),
  compile: () => compileTemplate(TEXT),
};
// It takes V8 a second or so to optimize all that a template uses.
printRatios("A values template", measureCalls(functions, 35));
