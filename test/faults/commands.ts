// A run of each command on the examples, for the tests that must hold for all of them.
import fs from "node:fs";
import path from "node:path";
import { fakeCluster, kubeconfigFor } from "../sources/cluster/server.js";
import { makeCertificate } from "../tools/clusterapi/serve/certificate.js";
import { folderWith, ROOT, startKwhen } from "../support/cli.js";

/** The files below a folder of the project, by their paths from it. */
export function filesIn(folder) {
  const whole = (file) => path.join(ROOT, folder, file);
  const files = fs.readdirSync(whole(""), { recursive: true }).filter((file) => fs.statSync(whole(file)).isFile());
  return Object.fromEntries(files.map((file) => [file, fs.readFileSync(whole(file), "utf8")]));
}

export const examples = (...names) => Object.assign({}, ...names.map((name) => filesIn(`examples/${name}`)));

const LOG_SPEC = `apiVersion: troubleshoot.sh/v1beta2
kind: SupportBundle
spec:
  analyzers:
    - textAnalyze:
        fileName: app.log
        regex: ^ERROR
        outcomes:
          - fail: { when: "true", message: It logged an error }
          - pass: { when: "false", message: It is quiet }
`;

const withBundle = (files) => ({ ...examples("first-check"), ...files });

async function withCluster(files, answer) {
  const { url } = await fakeCluster({ answer });
  return { ...files, "kubeconfig.yaml": JSON.stringify(kubeconfigFor(url)) };
}

function withCertificate(files) {
  const { cert, key } = makeCertificate("test");
  return { ...files, "tls.crt": cert, "tls.key": key };
}

/** `@` in `args` starts a path. `reads` has one file of each kind that the command reads. */
export const COMMANDS = [
  { args: "eval .items[*].metadata @nodes.yaml", files: () => examples("expressions"), reads: ["nodes.yaml"] },
  {
    args: "repl @nodes.yaml",
    input: ".items[*].metadata\n",
    files: () => examples("expressions"),
    reads: ["nodes.yaml"],
  },
  {
    args: "analyze @preflight.yaml @log.yaml --from @bundle",
    files: () => withBundle({ "log.yaml": LOG_SPEC, "bundle/app.log": "ERROR no disk\n" }),
    reads: ["preflight.yaml", "bundle/cluster-resources/nodes.json", "bundle/app.log"],
  },
  {
    args: "analyze @v1beta3.yaml.tmpl @kurl.yaml --values @values.yaml --var IsJoin=true --from @bundle",
    files: () => withBundle(examples("templated-specs")),
    reads: ["v1beta3.yaml.tmpl", "values.yaml"],
  },
  {
    args: "fleet @preflight.yaml --sources @bundle",
    files: () => examples("first-check"),
    reads: ["preflight.yaml", "bundle/cluster-resources/nodes.json"],
  },
  { args: "lint @preflight.yaml", files: () => examples("first-check"), reads: ["preflight.yaml"] },
  { args: "test @", files: () => examples("first-check"), reads: ["preflight.test.yaml", "preflight.yaml"] },
  {
    args: "validate @crd.yaml @mistakes.yaml @queue.yaml --old @stored.yaml",
    files: () => examples("crd-validation"),
    reads: ["crd.yaml", "mistakes.yaml", "stored.yaml"],
  },
  {
    args: "validate --module @",
    files: () => examples("kyma-module"),
    reads: ["module-config.yaml", "default-cr.yaml"],
  },
  { args: "patch @", files: () => examples("patch-preview"), reads: ["class.yaml"] },
  { args: "chart @", files: () => examples("chart-versions"), reads: ["proxies.yaml"] },
  {
    args: "requirements @csv.yaml --from @cluster --namespace finance",
    files: () => examples("operator-requirements"),
    reads: ["csv.yaml", "cluster/rbac.yaml"],
  },
  {
    args: "collect @spec.yaml --cluster --kubeconfig @kubeconfig.yaml --to @out.tar.gz",
    files: (answer) => withCluster(examples("live-cluster"), answer),
    reads: ["spec.yaml", "kubeconfig.yaml"],
  },
  {
    args: "serve @patchset.yaml --tls-cert @tls.crt --tls-key @tls.key --port 0",
    files: () => withCertificate(examples("patch-serve")),
    reads: ["patchset.yaml", "tls.crt"],
  },
];

/** Starts a command, with its files in a folder of this name. */
export function start({ args, input = "" }, files, { folder = "in", more = [] } = {}) {
  const cwd = folderWith(Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text])));
  const words = args.split(" ").map((word) => word.replace(/^@/, () => `${folder}/`));
  const running = startKwhen([...words, ...more], cwd);
  running.child.stdin.on("error", () => {}).end(input);
  return { ...running, folder: path.join(cwd, folder) };
}

/** Runs a command to its end, which for the server comes once it listens. */
export function run(command, files, options) {
  const { child, ended } = start(command, files, options);
  if (command.args.startsWith("serve")) child.stdout.once("data", () => child.kill("SIGINT"));
  return ended;
}
