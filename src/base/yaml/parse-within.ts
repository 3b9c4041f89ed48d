// JSON and YAML that a rule or a template reads while it runs, and so has to pay for.
import type { Budget } from "../values/budget.js";
import { isContainer } from "../values/data.js";
import { Exact } from "../values/number.js";
import { occurrences } from "../values/text.js";
import { isInexact, tryJson } from "./json.js";
import { parseJson, parseYaml } from "./parse.js";

export type TextFormat = "json" | "yaml";

const YAML_START_STEPS = 500;
const YAML_STEPS_PER_CHARACTER = 2;
/** What may start a node. A text with a key twice is parsed again. */
const YAML_SEPARATORS = [",", ":", "- ", "\n"];
const YAML_STEPS_PER_SEPARATOR = 24;
const NODE_STEPS = 6;
/** It is read again, for all its digits. */
const LARGE_NUMBER_STEPS = 64;

const isLarge = (value: unknown): boolean => value instanceof Exact || isInexact(value);

/** A short text can hold many nodes, most of all through aliases. */
function chargeNodes(value: unknown, budget: Budget): void {
  budget.charge(isLarge(value) ? LARGE_NUMBER_STEPS : NODE_STEPS);
  if (isContainer(value)) for (const child of Object.values(value)) chargeNodes(child, budget);
}

export function parseWithin(format: TextFormat, text: string, budget: Budget): unknown {
  const source = { name: "the text", text };
  budget.charge(Math.ceil(text.length / 4));
  let value = format === "json" ? tryJson(source, budget.limits) : undefined;
  if (value === undefined) {
    // It is the YAML parser, too, that finds the mistake in bad JSON.
    budget.charge(YAML_START_STEPS + text.length * YAML_STEPS_PER_CHARACTER);
    for (const mark of YAML_SEPARATORS) budget.charge(occurrences(text, mark, budget) * YAML_STEPS_PER_SEPARATOR);
    value = (format === "json" ? parseJson : parseYaml)(source, budget.limits);
  }
  chargeNodes(value, budget);
  return value;
}
