// Each command is declared here once. What it does is in `actions/`.
import { Option, type Command } from "commander";
import { KwhenError } from "../base/diagnostics/error.js";
import { blameBundle } from "./bundle-operand.js";
import { readLimits } from "./limits.js";
import {
  CHOICE_OPTIONS,
  CLUSTER_OPTIONS,
  EXCLUDE_OPTION,
  LIBRARY_OPTION,
  LIMIT_OPTION,
  OLD_FILES_OPTION,
  parseCount,
  parsed,
  parseJobs,
  parsePercent,
  parsePort,
  PLACEHOLDER_OPTION,
  repeatable,
  RepeatableOption,
  required,
  SOURCE_OPTIONS,
  SPEC_INPUT_OPTIONS,
  VARIABLE_OPTION,
} from "./option-declarations.js";
import type { Action } from "./options.js";

/** The headings of `kwhen --help`. */
const JOBS = {
  troubleshoot: "Run Troubleshoot specs:",
  authoring: "Write rules:",
  expressions: "Try expressions:",
  manifests: "Check manifests and operators:",
  clusterApi: "Work with Cluster API:",
};

interface CommandDeclaration {
  readonly name: string;
  readonly job: keyof typeof JOBS;
  readonly summary: string;
  readonly description: string;
  /** Each as Commander writes it, such as `<file...>`, with what it is. */
  readonly operands: Readonly<Record<string, string>>;
  readonly options: readonly Option[];
  /** What `--output` takes beside text, json and yaml. A command that prints no result has null, and no `--output`. */
  readonly formats?: readonly string[] | null;
  /** It reads no rules and no data, and so has no `--limit`. */
  readonly hasNoLimits?: boolean;
  readonly examples: readonly string[];
  load(): Promise<{ run: Action<never> }>;
}

const PATHS = "files, folders, or `-` for standard input";

/** Those of `fleet` that say what to run, which `--merge` takes from its files. */
const FLEET_RUN_OPTIONS = [
  repeatable("--from, --sources <path...>", "support bundles (folders or .tar.gz), or folders that hold them"),
  repeatable("--baseline <spec>", "list the verdicts that differ from these specs'").conflicts("failOn"),
  parsed("--jobs <count>", "how many worker threads to use (default: one for each core)", parseJobs),
  new Option("--shard <index/count>", "take one share of the sources, such as 0/3"),
  new Option("--resume <file>", "store the run in this file, and go on from what it already holds"),
  ...SPEC_INPUT_OPTIONS,
];

/** In the order of `kwhen --help`. */
const COMMANDS: readonly CommandDeclaration[] = [
  {
    name: "analyze",
    job: "troubleshoot",
    summary: "run specs against a support bundle or a cluster",
    description:
      "Run the analyzers of Troubleshoot specs. Exits with 3 on a failure or an error, " +
      "and with 4 on a warning or a check without its data.",
    operands: { "<spec...>": `specs: ${PATHS}` },
    options: [
      ...SOURCE_OPTIONS,
      ...SPEC_INPUT_OPTIONS,
      new Option("--explain", "show the outcomes that were tried, with the value of each part"),
      ...CHOICE_OPTIONS,
    ],
    formats: ["preflight", "analysis", "junit", "markdown", "html"],
    examples: [
      "kwhen analyze preflight.yaml --from support-bundle.tar.gz --explain",
      "helm template ./chart | kwhen analyze - --from support-bundle.tar.gz -o junit",
    ],
    load: () => import("./actions/analyze.js"),
  },
  {
    name: "fleet",
    job: "troubleshoot",
    summary: "run specs against many bundles, and see what a change does",
    description:
      "Run Troubleshoot specs against many support bundles, and report by check. Exits as `analyze` does, and with 3 " +
      "if a source cannot be read. With --baseline, it exits with 3 only on that or on a change.",
    operands: { "[spec...]": `specs: ${PATHS}` },
    options: [
      ...FLEET_RUN_OPTIONS,
      ...CHOICE_OPTIONS,
      repeatable("--merge <file...>", "report on stored shards, or folders of them, and run nothing").conflicts([
        ...FLEET_RUN_OPTIONS.map((option) => option.attributeName()),
        "only",
        "skip",
      ]),
      new Option("--exit-zero", "exit with 0 once the run is complete, whatever it found, as a Job's shard must"),
    ],
    formats: ["jsonl", "csv", "markdown", "html"],
    examples: [
      "kwhen fleet preflight.yaml --sources bundles/",
      "kwhen fleet new.yaml --baseline old.yaml --sources bundles/ -o markdown",
      "kwhen fleet preflight.yaml --sources bundles/ --shard 0/2 --resume 0.jsonl",
      "kwhen fleet --merge 0.jsonl 1.jsonl -o csv",
    ],
    load: () => import("./actions/fleet.js"),
  },
  {
    name: "collect",
    job: "troubleshoot",
    summary: "save what specs read from a cluster",
    description:
      "Save what the specs read from a live cluster as a support bundle, without its secrets. " +
      "Exits with 3 if the bundle or the roles were written but lack something.",
    operands: { "<spec...>": `specs: ${PATHS}` },
    options: [
      new Option("--to <archive>", "the .tar.gz to write"),
      new Option(
        "--print-rbac",
        "only print the ClusterRole and the Roles that the specs need, which takes no cluster",
      ),
      new Option("--whole-objects", "save all of each object but its secrets, and not only the parts that were read"),
      ...CLUSTER_OPTIONS,
      ...SPEC_INPUT_OPTIONS,
    ],
    examples: [
      "kwhen collect preflight.yaml --cluster --to bundle.tar.gz",
      "kwhen collect specs/ --cluster --context staging --to staging.tar.gz",
      "kwhen collect preflight.yaml --print-rbac",
    ],
    load: () => import("./actions/collect.js"),
  },
  {
    name: "lint",
    job: "authoring",
    summary: "find the mistakes in rules, without a cluster",
    description:
      "Find typos, dead outcomes and gaps in Troubleshoot specs, RuleLibraries, CRDs, ClusterClasses, PatchSets and " +
      "HelmChartProxies. Exits with 3 on an error.",
    operands: { "<file...>": `rules, among which other YAML is skipped: ${PATHS}` },
    options: [
      new Option("--target <tool>", "also report what that tool would reject or answer differently").choices([
        "troubleshoot",
      ]),
      new Option("--fix", "apply the fixes that have one clear answer, and report the rest"),
      new Option("--diff", "print those fixes as a unified diff, and change no file"),
      parsed("--max-warnings <count>", "exit with 3 if there are more warnings than this", parseCount),
      repeatable("--var <name=yaml>", "declare a name that the specs get when they are run, or fill ${name}"),
      new Option("--allow-empty", "exit with 0 if there is nothing to lint"),
      EXCLUDE_OPTION,
      LIBRARY_OPTION,
      ...SOURCE_OPTIONS,
    ],
    formats: ["sarif", "github"],
    examples: [
      "kwhen lint preflight.yaml",
      "kwhen lint preflight.yaml --fix",
      "kwhen lint . --max-warnings 0 -o github",
      "helm template . | kwhen lint - --target troubleshoot",
    ],
    load: () => import("./actions/lint.js"),
  },
  {
    name: "test",
    job: "authoring",
    summary: "run tests of rules, and show which outcomes they reach",
    description:
      "Run tests of Troubleshoot specs, CRDs, ClusterClasses, PatchSets and HelmChartProxies. Exits with 3 if one fails.",
    operands: { "[file...]": "test files, or folders to search for *.test.yaml; the current folder by default" },
    options: [
      new Option("--filter <text>", "run only the tests whose name holds this text"),
      parsed("--min-coverage <percent>", "exit with 3 if fewer of the outcomes are reached", parsePercent),
      repeatable("--var <name=yaml>", "add to the `vars` of each test, which also fill ${name}"),
      LIBRARY_OPTION,
    ],
    formats: ["junit"],
    examples: ["kwhen test", "kwhen test checks/ --min-coverage 100 -o junit"],
    load: () => import("./actions/test.js"),
  },
  {
    name: "lsp",
    job: "authoring",
    summary: "run the language server, for an editor",
    description: "Run the language server. An editor starts it, and speaks to it on standard input and output.",
    operands: {},
    options: [
      new Option("--stdio", "use standard input and output, as it does anyway"),
      // VS Code adds it, and the protocol's library reads it.
      new Option("--clientProcessId <id>").hideHelp(),
    ],
    formats: null,
    examples: ["kwhen lsp --stdio"],
    load: () => import("./actions/lsp.js"),
  },
  {
    name: "playground",
    job: "authoring",
    summary: "try rules on a bundle, in your browser",
    description: "Serve the playground on 127.0.0.1 until Ctrl-C. Rules and data stay in the browser.",
    operands: {},
    options: [parsed("--port <number>", "the port to listen on; 0 is any free one (default: 8642)", parsePort)],
    hasNoLimits: true,
    examples: ["kwhen playground", "kwhen playground --port 0"],
    load: () => import("./actions/playground.js"),
  },
  {
    name: "eval",
    job: "expressions",
    summary: "print the value of an expression",
    description: "Print the value of an expression: text as it is, and the rest as YAML.",
    operands: {
      "<expression>": "what to evaluate",
      "[file]": "YAML or JSON for `.`; standard input if the expression needs one and none is named",
    },
    options: [
      ...SOURCE_OPTIONS,
      VARIABLE_OPTION,
      LIBRARY_OPTION,
      new Option("--explain", "also show the value of each part"),
      new Option("--template", "render a Go template instead, in which each --var is $name"),
      new Option("--exit-status", "exit with 3 if the value is false or null"),
    ],
    examples: [
      "kwhen eval '.spec.replicas > 1' deployment.yaml",
      "kubectl get nodes -o json | kwhen eval '.items | sum(.status.capacity.cpu)'",
      `kwhen eval "resources('Pod') | count(not condition('Ready'))" --from bundle.tar.gz`,
    ],
    load: () => import("./actions/eval.js"),
  },
  {
    name: "repl",
    job: "expressions",
    summary: "try expressions on a file or a bundle",
    description: "Try expressions on a file or a bundle, which is loaded once. Lines may also come from a pipe.",
    operands: { "[file]": "YAML or JSON for `.`" },
    options: [...SOURCE_OPTIONS, VARIABLE_OPTION, LIBRARY_OPTION],
    examples: ["kwhen repl deployment.yaml", "kwhen repl --from bundle.tar.gz"],
    load: () => import("./actions/repl.js"),
  },
  {
    name: "validate",
    job: "manifests",
    summary: "give the API server's verdict on CRDs and other objects",
    description:
      "Give the API server's verdict on CRDs, custom resources, built-in kinds or a Kyma module, without a server. " +
      "Exits with 3 if one is refused.",
    operands: { "[file...]": `CRDs and other objects in any order: ${PATHS}` },
    options: [
      repeatable("--old <file>", "the stored resources and CRDs, to check the new ones as updates"),
      new Option("--subresource <name>", "check each resource as a write to its status").choices(["status"]),
      new Option("--kubernetes-version <version>", "1.31 to 1.34 (default: the source's, or else the newest)"),
      new Option("--explain", "show the value of each part of a CEL rule that fails"),
      PLACEHOLDER_OPTION,
      new Option("--module <folder>", "check a Kyma module's default resource and its CRD"),
      EXCLUDE_OPTION,
      new Option("--skip-missing-crds", "skip the resources whose CRD is not at hand"),
      new Option("--allow-empty", "exit with 0 if there is nothing to check"),
      ...SOURCE_OPTIONS,
    ],
    formats: ["sarif", "github", "junit"],
    examples: [
      "kwhen validate . --skip-missing-crds --exclude testdata",
      "kwhen validate config/crd/bases config/samples",
      "helm template . | kwhen validate crds/ -",
      "kwhen validate widget.yaml --from bundle.tar.gz",
      "kwhen validate crd.yaml new.yaml --old stored.yaml",
      "kwhen validate --module .",
    ],
    load: () => import("./actions/validate.js"),
  },
  {
    name: "requirements",
    job: "manifests",
    summary: "say whether OLM would install an operator on a cluster",
    description:
      "Check what a ClusterServiceVersion requires of a cluster, as OLM does. Exits with 3 if something is missing.",
    operands: { "<csv>": "a ClusterServiceVersion, or the folder of its bundle" },
    options: [
      ...SOURCE_OPTIONS,
      new Option("-n, --namespace <name>", "where it would be installed, in place of its own namespace"),
      new Option("--installed", "take the bundle's own CRDs, accounts and roles as created"),
    ],
    examples: [
      "kwhen requirements csv.yaml --from support-bundle.tar.gz --namespace operators",
      "kwhen requirements bundle/ --from saved-cluster/ --installed",
    ],
    load: () => import("./actions/requirements.js"),
  },
  {
    name: "patch",
    job: "clusterApi",
    summary: "show what a ClusterClass's patches make of its templates",
    description:
      "Print the templates of each Cluster as its ClusterClass patches them, without a management cluster. " +
      "Exits with 3 on an error, or on a change from the baseline.",
    operands: { "<file...>": `Clusters, their ClusterClasses, the templates, PatchSets and providers' CRDs: ${PATHS}` },
    options: [
      new Option("--diff", "show only what changed"),
      new Option("--explain", "show which patch did what, and why others were skipped"),
      repeatable("--only <name>", "preview this Cluster: its name, namespace/name or file"),
      OLD_FILES_OPTION,
      new Option("--target <name>", "show one template, such as controlPlane or machineDeployment/md-0/bootstrap"),
      new Option("--skip-external", "go on without the external patches that have no PatchSet among the inputs"),
      PLACEHOLDER_OPTION,
      LIBRARY_OPTION,
    ],
    examples: [
      "kwhen patch class.yaml cluster.yaml",
      "kwhen patch class/ cluster.yaml --diff --explain --target controlPlane",
      "kwhen patch class.yaml clusters/ --baseline old-class.yaml",
    ],
    load: () => import("./actions/patch.js"),
  },
  {
    name: "chart",
    job: "clusterApi",
    summary: "show the chart version and values that each Cluster gets",
    description:
      "Resolve HelmChartProxies against Clusters: which gets which chart, at which version, with which values. " +
      "Exits with 3 if a release has an error, or differs from the baseline.",
    operands: { "<file...>": `HelmChartProxies, Clusters and the objects that they refer to: ${PATHS}` },
    options: [
      new Option("--explain", "show which rule chose each version"),
      new Option("--emit", "print a plain HelmChartProxy for each proxy and Cluster").conflicts([
        "explain",
        "baseline",
      ]),
      OLD_FILES_OPTION,
      PLACEHOLDER_OPTION,
      LIBRARY_OPTION,
    ],
    examples: [
      "kwhen chart proxies.yaml clusters/",
      "kwhen chart proxies.yaml clusters/ -o yaml",
      "kwhen chart proxies.yaml clusters/ --emit",
      "kwhen chart proxies.yaml clusters/ --baseline old-proxies.yaml",
    ],
    load: () => import("./actions/chart.js"),
  },
  {
    name: "serve",
    job: "clusterApi",
    summary: "serve PatchSets to Cluster API as a runtime extension",
    description:
      "Answer Cluster API's Discovery, GeneratePatches and DiscoverVariables hooks over HTTPS, until SIGTERM.",
    operands: { "<file...>": `PatchSets: ${PATHS}` },
    options: [
      required("--tls-cert <file>", "the server's certificate, in PEM; a renewed one is picked up"),
      required("--tls-key <file>", "its key, in PEM"),
      parsed("--port <number>", "the port to listen on (default: 9443)", parsePort),
      new Option("--host <address>", "the address to listen on; in a Pod, 0.0.0.0 (default: 127.0.0.1)"),
      LIBRARY_OPTION,
    ],
    examples: ["kwhen serve patches.yaml --tls-cert tls.crt --tls-key tls.key"],
    load: () => import("./actions/serve.js"),
  },
];

/** Commander would keep the last value, and drop the others in silence. */
function refuseRepeats(command: Command): void {
  for (const option of command.options) {
    if (!option.required || option instanceof RepeatableOption) continue;
    const event = `option:${option.name()}`;
    const refuse = (): never => {
      throw new KwhenError("usage", `${option.long} is given twice`, { hint: "it takes one value: leave one out" });
    };
    command.on(event, () => command.on(event, refuse));
  }
}

/** If `called` names one, the others are left out, as declaring them all would slow its start. */
export function addCommands(program: Command, called?: string): void {
  const named = COMMANDS.filter(({ name }) => name === called);
  for (const {
    name,
    job,
    summary,
    description,
    operands,
    options,
    formats = [],
    hasNoLimits,
    examples,
    load,
  } of named.length > 0 ? named : COMMANDS) {
    const command = program.command(name).helpGroup(JOBS[job]).summary(summary).description(description);
    command.showHelpAfterError(`  hint: \`kwhen ${name} --help\` shows how it is used`);
    for (const [operand, meaning] of Object.entries(operands)) command.argument(operand, meaning);
    for (const option of options) command.addOption(option);
    if (!hasNoLimits) command.addOption(LIMIT_OPTION);
    const output = new Option("-o, --output <format>", "how to print the result");
    if (formats) command.addOption(output.choices(["text", "json", "yaml", ...formats]).default("text"));
    refuseRepeats(command);
    command.addHelpText("after", `\nExamples:\n${examples.map((example) => `  ${example}`).join("\n")}`);
    command.action(async () => {
      const [{ limit, ...flags }, { args }] = [command.opts(), command];
      const limits = readLimits(limit);
      const { run } = await load();
      process.exitCode = await run(args, { ...flags, limits } as never).catch((error) => blameBundle(error, args));
    });
  }
}
