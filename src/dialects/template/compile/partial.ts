// For a dialect that renders as much as it can: a statement that fails spoils only what depends on it.
import { isInputError, pointAt } from "../../../base/diagnostics/error.js";
import type { PartialRendering } from "../dialect.js";
import { FAILURE_STEPS } from "../errors.js";
import type { Scope } from "../syntax/scope.js";
import { walkTemplate, type Control, type Statement } from "../syntax/tree.js";
import { Dict, List } from "../values/types.js";
import type { Execute } from "./frame.js";

const CHANGES_MAP = /^(?:set|unset|(?:mustM|m)erge(?:Overwrite)?)$/;

const bodiesOf = ({ branches, otherwise }: Control): Statement[] => [
  ...branches.flatMap(({ body }) => body),
  ...otherwise,
];

/** Whether it may cut short a `range` around it. */
function mayJump(node: Statement): boolean {
  if (!("branches" in node)) return node.kind === "break" || node.kind === "continue";
  return (node.kind === "range" ? node.otherwise : bodiesOf(node)).some(mayJump);
}

/** The statements that may write something, in all branches. */
function writersIn(node: Statement): Statement[] {
  if ("branches" in node) return bodiesOf(node).flatMap(writersIn);
  const isSilent = mayJump(node) || (node.kind === "action" && node.pipeline.variables.length > 0);
  return isSilent ? [] : [node];
}

/** A block keeps the lines of all its branches, so that a reader can tell what they belong to. Within a line it is one value. */
function outlineOf(node: Statement): Statement[] {
  const writers = writersIn(node);
  const hasLines = writers.some((writer) => writer.kind === "text" && writer.text.includes("\n"));
  return hasLines || writers.every((writer) => writer.kind === "text" && !writer.text.trim()) ? writers : [node];
}

/** What it would have done to the variables. */
function effectsOf(statement: Statement, scope: Scope): { slots: number[]; changesMaps: boolean } {
  const effects = { slots: [] as number[], changesMaps: false };
  walkTemplate({ body: [statement], definitions: new Map() }, (node) => {
    if (node.kind === "function" && CHANGES_MAP.test(node.name)) effects.changesMaps = true;
    if (node.kind !== "pipeline" || (!node.assigns && "branches" in statement)) return;
    effects.slots.push(...node.variables.flatMap(({ name }) => scope.slotOf(name) ?? []));
  });
  return effects;
}

/** `execute` is the statement, which has just been compiled. */
export function goingOn(node: Statement, execute: Execute, scope: Scope, partial: PartialRendering): Execute {
  if (node.kind === "text") return execute;
  const actions = "branches" in node ? node.branches.map(({ pipeline }) => pipeline) : [node];
  const earlier = actions.map(({ span }) => partial.earlierFailure(span)).find(Boolean);
  const { slots, changesMaps } = effectsOf(node, scope);
  const [outline, spoilsRange] = [outlineOf(node), mayJump(node)];
  return (frame) => {
    const { dot, variables, rendering } = frame;
    try {
      if (earlier) throw earlier;
      return execute(frame);
    } catch (error) {
      if (!isInputError(error) || error.code === "limit" || spoilsRange) throw error;
      pointAt(error, node.span);
      rendering.budget.charge(FAILURE_STEPS + (changesMaps ? variables.length : slots.length));
      frame.dot = dot;
      for (const slot of slots) variables[slot] = error;
      // Any list or map may hold the map that was to be changed.
      for (const [slot, value] of changesMaps ? variables.entries() : []) {
        if (value instanceof Dict || value instanceof List) variables[slot] = error;
      }
      for (const writer of outline)
        rendering.write(writer.kind === "text" ? writer.text : partial.standIn, writer, error);
    }
  };
}
