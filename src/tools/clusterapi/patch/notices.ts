// Where a live cluster would not end up with what the result shows.
import type { Diagnostic } from "../../../base/diagnostics/error.js";
import type { Span } from "../../../base/diagnostics/source.js";
import { dig, isContainer, isMap } from "../../../base/values/data.js";
import { writeJson } from "../../../base/values/json.js";
import type { ClusterClass } from "./cluster-class.js";
import type { Step } from "./engine.js";
import type { JsonOperation } from "./json-patch.js";
import type { Block, ExtensionUse, Operation, Patch } from "./model.js";
import { isWithin, overlap, parsePointer, valueAt } from "./pointer.js";
import type { PatchedItem } from "./result.js";
import { RANDOM, type ClusterTarget } from "./targets.js";
import type { Topology } from "./topology.js";

function usesIn({ when, withItems }: Block): ExtensionUse[] {
  return [
    ...(when ? [{ feature: "`when`", span: when.node!.keySpan }] : []),
    ...(withItems ? [{ feature: "`with_items`", span: withItems.keySpan }] : []),
  ];
}

function usesInOperation(operation: Operation): ExtensionUse[] {
  const { op, opSpan, value } = operation;
  const uses = [...(op === "concat" ? [{ feature: "`op: concat`", span: opSpan }] : []), ...usesIn(operation)];
  if (!value || value.kind === "literal") return uses;
  const { keySpan, span, spelling } = value.node!;
  if (value.kind === "expression") return [...uses, { feature: "`valueFrom.expression`", span: keySpan }];
  return spelling.includes("builtin.currentValue") ? [...uses, { feature: "`builtin.currentValue`", span }] : uses;
}

/** Those that show without running the patches. */
export function extensionUses(patches: readonly Patch[]): ExtensionUse[] {
  return patches.flatMap((patch) => [
    ...usesIn(patch),
    ...patch.definitions.flatMap((definition) => [
      ...usesIn(definition),
      ...definition.operations.flatMap(usesInOperation),
    ]),
  ]);
}

/** Those that show only when a patch runs. */
export function usesInSteps(steps: readonly Step[]): ExtensionUse[] {
  return steps.flatMap(({ extension, span }) => (extension ? { feature: extension, span } : []));
}

export function extensionNotices(uses: readonly ExtensionUse[]): Diagnostic[] {
  if (uses.length === 0) return [];
  const features = [...new Set(uses.map(({ feature }) => feature))].join(", ");
  const message = `a stock Cluster API controller will not apply this class as shown, as it relies on kwhen's extensions: ${features}`;
  const hint = "move those patches to a PatchSet, run `kwhen serve` with it, and call it as an external patch";
  return [{ code: "needs-extension", severity: "warning", message, hint, span: uses[0]!.span }];
}

const MACHINE_SETTINGS = [
  "readinessGates",
  "taints",
  "nodeDrainTimeout",
  "nodeVolumeDetachTimeout",
  "nodeDeletionTimeout",
];

/** The fields of a control plane's `spec` that Cluster API puts back, each with whether it does so for this Cluster. */
function managedFields(
  { controlPlane: ofClass }: ClusterClass,
  { controlPlane }: Topology,
): [path: string, isSet: boolean][] {
  const isSet = (...path: string[]): boolean =>
    [ofClass, controlPlane].some(({ node }) => dig(node.value, ...path) != null);
  const hasMachines = ofClass.infrastructure !== undefined;
  return [
    ["version", true],
    ["replicas", controlPlane.replicas !== undefined],
    ["rollout/after", isSet("rollout", "after")],
    ["rolloutAfter", isSet("rollout", "after")],
    ...["metadata", "infrastructureRef", "spec/infrastructureRef"].map((field): [string, boolean] => [
      `machineTemplate/${field}`,
      hasMachines,
    ]),
    ...MACHINE_SETTINGS.flatMap((field): [string, boolean][] => {
      const isSetAnywhere = isSet(field) || isSet("deletion", `${field}Seconds`);
      const newPath = field.endsWith("Timeout") ? `deletion/${field}Seconds` : field;
      return [field, `spec/${newPath}`].map((path) => [`machineTemplate/${path}`, isSetAnywhere]);
    }),
  ];
}

/** Whether an operation is at or below a path, or sets something above it that holds it. */
function touches({ path, value }: JsonOperation, field: string): boolean {
  return (
    isWithin(path, field) ||
    (isWithin(field, path) && valueAt(value, parsePointer(field.slice(path.length))) !== undefined)
  );
}

const KEPT = ["spec", "metadata/labels", "metadata/annotations"].map((path) => `/spec/template/${path}`);

/** Of the steps with such an operation: one span for each as written, however many targets and items it had. */
function spansWith(steps: readonly Step[], isIt: (operation: JsonOperation) => boolean): Span[] {
  return [...new Set(steps.filter(({ operations }) => operations.some(isIt)).map(({ span }) => span))];
}

function overwritten(steps: readonly Step[], path: string, isSet: boolean): Diagnostic[] {
  const condition = isSet ? "" : " as soon as the Cluster or its class sets it";
  const message = `Cluster API overwrites \`${path.replaceAll("/", ".")}\` on the control plane${condition}, so this patch is lost`;
  const hint = "set it in the Cluster's `spec.topology` or in the class";
  const spans = spansWith(steps, (operation) => touches(operation, `/spec/template/spec/${path}`));
  return spans.map((span) => ({
    code: "overwritten-field",
    severity: isSet ? "warning" : "info",
    message,
    hint,
    span,
  }));
}

function dropped(steps: readonly Step[]): Diagnostic[] {
  const message =
    "Cluster API makes objects from `spec.template.spec` and the labels and annotations beside it only, so this patch is lost";
  const hint = "most paths start with `/spec/template/spec`";
  const spans = spansWith(steps, ({ path }) => !KEPT.some((kept) => overlap(path, kept)));
  return spans.map((span) => ({ code: "unused-field", severity: "warning", message, hint, span }));
}

export function lostPatchNotices(steps: readonly Step[], clusterClass: ClusterClass, topology: Topology): Diagnostic[] {
  const onControlPlane = steps.filter(({ target }) => target === "controlPlane");
  const fields = managedFields(clusterClass, topology);
  return [...fields.flatMap(([path, isSet]) => overwritten(onControlPlane, path, isSet)), ...dropped(steps)];
}

export function assumedPathNotices(steps: readonly Step[]): Diagnostic[] {
  const paths = new Map(steps.flatMap(({ span, assumed }) => (assumed ? [[span, assumed] as const] : [])));
  return [...paths].map(([span, path]) => {
    const message = `${path} is missing, and is taken to be added by an external patch that is skipped`;
    const hint = "if that patch does not add it, this fails on a management cluster";
    return { code: "assumed-path", severity: "warning", message, hint, span };
  });
}

const holdsNoValue = (value: unknown): boolean =>
  isContainer(value)
    ? Object.entries(value).flat().some(holdsNoValue)
    : typeof value === "string" && value.includes("<no value>");

/** For each operation that wrote it into a template which still has it in the end. */
export function noValueNotices(steps: readonly Step[], items: readonly PatchedItem[]): Diagnostic[] {
  const targets = new Set(items.filter(({ spec }) => holdsNoValue(spec)).map(({ target }) => target));
  const spans = spansWith(
    steps.filter(({ target }) => targets.has(target)),
    ({ value }) => holdsNoValue(value),
  );
  const message = "this writes `<no value>` into the result, as its template prints something that is not set";
  const hint = "set the variable, or guard it with `if`, `default` or `enabledIf`";
  return spans.map((span) => ({ code: "no-value", severity: "warning", message, hint, span }));
}

/** Whether the text holds one of the names below `builtin` that have a random part. */
function holdsRandomName(text: string, builtin: unknown): boolean {
  if (typeof builtin === "string") return builtin.includes(RANDOM) && text.includes(builtin);
  return isMap(builtin) && Object.values(builtin).some((part) => holdsRandomName(text, part));
}

export function randomNameNotices(steps: readonly Step[], targets: readonly ClusterTarget[]): Diagnostic[] {
  const builtins = new Map(targets.map(({ name, builtin }) => [name, builtin]));
  const step = steps.find(
    ({ target, operations }) => operations.length > 0 && holdsRandomName(writeJson(operations), builtins.get(target)),
  );
  const message = `\`${RANDOM}\` in a generated name stands for five characters that Cluster API draws at random`;
  return step ? [{ code: "random-name", severity: "info", message, span: step.span }] : [];
}
