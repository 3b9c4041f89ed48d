import type { Span } from "../../../base/diagnostics/source.js";
import { didYouMean, type Hint } from "../../../base/diagnostics/suggest.js";
import { quote } from "../../../base/diagnostics/wording.js";
import { flag, listOf, readBy, record, refined, required, type Field } from "../../../rules/fields.js";
import type { Reader } from "../../../rules/reader.js";
import { requiredText } from "../fields.js";

export const WORKER_ROLES = ["machineDeployment", "machinePool"] as const;
export type WorkerRole = (typeof WORKER_ROLES)[number];
export type Role = "infrastructureCluster" | "controlPlane" | WorkerRole;

/** What a selector can know of a template. */
export interface Slot {
  readonly role: Role;
  readonly workerClass?: string | undefined;
  readonly apiVersion: string;
  readonly kind: string;
}

/** One flag, or one name of a list. */
interface Match {
  readonly role: Role;
  readonly pattern?: string;
  readonly span: Span;
}

export interface PatchSelector {
  readonly apiVersion: string;
  readonly kind: string;
  readonly matches: readonly Match[];
}

function fits({ role, pattern }: Match, { role: slotRole, workerClass = "" }: Slot): boolean {
  if (role !== slotRole || pattern === undefined) return role === slotRole;
  if (pattern.startsWith("*")) return workerClass.endsWith(pattern.slice(1));
  return pattern.endsWith("*") ? workerClass.startsWith(pattern.slice(0, -1)) : workerClass === pattern;
}

export function selectsSlot({ apiVersion, kind, matches }: PatchSelector, slot: Slot): boolean {
  return apiVersion === slot.apiVersion && kind === slot.kind && matches.some((match) => fits(match, slot));
}

function workerClasses(role: WorkerRole): Field<Match[]> {
  const name = refined(requiredText, (pattern, { span }, reader): Match[] => {
    if (!/.\*.|^\*.*\*$/s.test(pattern)) return pattern ? [{ role, pattern, span }] : [];
    const hint = "a name may have one `*`, at its start or its end";
    return reader.report("bad-selector", `${quote(pattern)} has a \`*\` where none can be`, span, hint) ?? [];
  });
  return refined(record({ names: listOf(name) }), ({ names }) => names.flat());
}

const whole = (role: Role): Field<Match[]> =>
  refined(flag, (isSet, node) => (isSet ? [{ role, span: node.keySpan }] : []));

const RESOURCES = record({
  infrastructureCluster: whole("infrastructureCluster"),
  controlPlane: whole("controlPlane"),
  machineDeploymentClass: workerClasses("machineDeployment"),
  machinePoolClass: workerClasses("machinePool"),
});

const MATCHES = readBy((node, reader) => {
  const reported = reader.problems.length;
  const matches = Object.values(RESOURCES.read(node, reader)).flat();
  if (matches.length === 0 && reader.problems.length === reported) {
    const hint = `under \`matchResources\`, set one of: ${Object.keys(RESOURCES.fields!).join(", ")}`;
    reader.report("bad-selector", "this selector selects nothing", node.keySpan, hint);
  }
  return matches;
});

export const PATCH_SELECTOR: Field<PatchSelector> = refined(
  required(record({ apiVersion: requiredText, kind: requiredText, matchResources: MATCHES })),
  ({ apiVersion, kind, matchResources }) => ({ apiVersion, kind, matches: matchResources }),
);

function mismatchHint(match: Match, slots: readonly Slot[]): Hint {
  const types = new Set(
    slots.filter((slot) => fits(match, slot)).map(({ apiVersion, kind }) => `${apiVersion} ${kind}`),
  );
  if (types.size > 0) return `the class has there: ${[...types].join(", ")}`;
  const classes = slots.flatMap(({ role, workerClass }) => (role === match.role && workerClass) || []);
  return (
    didYouMean(match.pattern ?? "", classes) ??
    "a selector names worker classes of this ClusterClass, not a Cluster's workers"
  );
}

/** Each flag and each name must select one of the class's templates. */
export function checkSelector(selector: PatchSelector, slots: readonly Slot[], reader: Reader): void {
  const { apiVersion, kind, matches } = selector;
  if (!apiVersion || !kind) return;
  for (const match of matches) {
    if (slots.some((slot) => selectsSlot({ apiVersion, kind, matches: [match] }, slot))) continue;
    const what = match.pattern === undefined ? `\`${match.role}\`` : quote(match.pattern);
    const message = `${what} selects no ${apiVersion} ${kind} of this class`;
    reader.report("bad-selector", message, match.span, mismatchHint(match, slots));
  }
}
