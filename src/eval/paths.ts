import { pointAt } from "../base/diagnostics/error.js";
import { shown, worded } from "../base/diagnostics/wording.js";
import { isMap, own, refuseRemoved, Removed, type DataMap } from "../base/values/data.js";
import { Duration } from "../base/values/duration.js";
import { plain } from "../base/values/literal.js";
import { Exact } from "../base/values/number.js";
import { Build } from "../base/values/range.js";
import { Time } from "../base/values/time.js";
import { notAVersion, undecidedSeries, Version } from "../base/values/version.js";
import type { PathStep } from "../parser/ast.js";
import { printField } from "../parser/print.js";
import type { Frame, Run } from "./frame.js";
import { describe, typeError } from "./kinds.js";

export const VERSION_PARTS = ["major", "minor", "patch"];

function versionPart(version: Version, index: number): number {
  if (version.isLabel) throw notAVersion(shown(version.spelling));
  if (version.isSeries && index >= version.numbers.length) throw undecidedSeries(version);
  return version.numbers[index] ?? 0;
}

export function fieldHint(kind: string, name: string): string | undefined {
  if (kind === "list") {
    return `write \`[*]${printField(name)}\` for every element, or \`[0]${printField(name)}\` for the first`;
  }
  return kind === "version" ? "a version has `.major`, `.minor` and `.patch`" : undefined;
}

function fieldOf(value: unknown, name: string): unknown {
  if (isMap(value)) return own(value, name) ?? null;
  if (value == null) return null;
  if (value instanceof Version && VERSION_PARTS.includes(name)) return versionPart(value, VERSION_PARTS.indexOf(name));
  const kind = Array.isArray(value) ? "list" : value instanceof Version ? "version" : "";
  throw typeError(worded`${describe(value)} has no field \`${shown(name, name)}\``, fieldHint(kind, name));
}

function elementOf(value: unknown, index: unknown, frame: Frame): unknown {
  refuseRemoved(index, frame);
  if (typeof index === "string") frame.scanText(index.length);
  if (typeof index === "string") return fieldOf(value, index);
  if (!Number.isInteger(index)) throw typeError(worded`an index is a whole number or text, not ${describe(index)}`);
  if (Array.isArray(value)) return value.at(index as number) ?? null;
  if (value == null) return null;
  const hint = isMap(value) ? "put quotes around a map's key" : undefined;
  throw typeError(worded`${describe(value)} has no element ${String(index)}`, hint);
}

function elementsOf(value: unknown): readonly unknown[] {
  if (Array.isArray(value)) return value;
  if (value == null) return [];
  const hint = isMap(value) ? "use `| values` for a map" : undefined;
  throw typeError(worded`\`[*]\` needs a list, not ${describe(value)}`, hint);
}

/** Takes a value through some steps. An index still sees the `.` of the expression around the path. */
type Walk = (value: unknown, current: unknown, frame: Frame) => unknown;

const NON_MAPS: object[] = [
  [],
  Object(""),
  Object(0),
  new Build("", []),
  new Duration(0n),
  new Time(0n),
  new Exact([0n, 1n]),
  new Removed("", () => typeError("")),
];

/** If no list, scalar or prototype has this property, then whatever has it is a map that holds it as its own. */
function isPlainKey(name: string): boolean {
  return !/^\d/.test(name) && !NON_MAPS.some((sample) => name in sample);
}

function compileWalk(steps: readonly PathStep<Run>[]): Walk {
  const eachAt = steps.findIndex(({ type }) => type === "each");
  const leading = eachAt < 0 ? steps : steps.slice(0, eachAt);
  const walk: Walk = (value, current, frame) => {
    for (const step of leading) {
      try {
        if (step.type === "field") value = fieldOf(plain(value), step.name);
        else if (step.type === "index") value = elementOf(plain(value), step.index(current, frame), frame);
      } catch (error) {
        throw pointAt(error, step.span);
      }
    }
    return value;
  };
  if (eachAt < 0) return walk;

  const rest = steps.slice(eachAt + 1);
  const walkRest = compileWalk(rest);
  const flattens = rest.some(({ type }) => type === "each");
  return (value, current, frame) => {
    try {
      const elements = elementsOf(plain(walk(value, current, frame)));
      frame.charge(elements.length * (rest.length + 1));
      const results = elements.map((element) => walkRest(element ?? null, current, frame));
      return flattens ? results.flat() : results;
    } catch (error) {
      throw pointAt(error, steps[eachAt]!.span);
    }
  };
}

/**
 * A few plain fields, read with no check of kinds. Reading through anything but maps gives undefined, and only then
 * does the careful walk run.
 */
function compileQuickFields([a, b, c]: readonly string[], careful: Run): Run {
  type Fields = Record<string, Record<string, DataMap | undefined> | undefined> | null;
  if (c !== undefined) return (value, frame) => (value as Fields)?.[a!]?.[b!]?.[c] ?? careful(value, frame);
  if (b !== undefined) return (value, frame) => (value as Fields)?.[a!]?.[b] ?? careful(value, frame);
  return (value, frame) => (value as Fields)?.[a!] ?? careful(value, frame);
}

const MOST_QUICK_FIELDS = 3;
/** Quick reads call one another, so a very long path would fill the stack. */
const MOST_QUICK_STEPS = 30;

/** As `compilePath`, for a target that may hold a `Literal`. */
export function compileCarefulPath(target: Run | undefined, steps: readonly PathStep<Run>[]): Run {
  const walk = compileWalk(steps);
  return (current, frame) => walk(target ? target(current, frame) : current, current, frame);
}

/** Without a target, the path starts at `.`. */
export function compilePath(target: Run | undefined, steps: readonly PathStep<Run>[]): Run {
  const names: string[] = [];
  for (const step of steps.slice(0, MOST_QUICK_FIELDS)) {
    if (step.type !== "field" || !isPlainKey(step.name)) break;
    names.push(step.name);
  }
  if (names.length === 0 || steps.length > MOST_QUICK_STEPS) return compileCarefulPath(target, steps);
  const walkNames = compileWalk(steps.slice(0, names.length));
  const quick = compileQuickFields(names, (value, frame) => walkNames(value, null, frame));
  const start: Run = target ? (current, frame) => quick(target(current, frame), frame) : quick;
  return names.length === steps.length ? start : compilePath(start, steps.slice(names.length));
}
