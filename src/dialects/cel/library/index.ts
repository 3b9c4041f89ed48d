import { groupBy } from "../../../base/values/data.js";
import { CONVERSIONS } from "./conversions.js";
import { FORMATS } from "./formats.js";
import { LISTS } from "./lists.js";
import { NETWORK } from "./network.js";
import { OPERATORS } from "./operators.js";
import { OPTIONALS } from "./optionals.js";
import type { Overload } from "./overload.js";
import { QUANTITY } from "./quantity.js";
import { SEMVER } from "./semver.js";
import { STRINGS } from "./strings.js";
import { TIME } from "./time.js";
import { URLS } from "./urls.js";

const LIBRARY = groupBy(
  [OPERATORS, CONVERSIONS, TIME, STRINGS, LISTS, OPTIONALS, URLS, NETWORK, QUANTITY, SEMVER, FORMATS].flat(),
  ({ name }) => name,
);

export function overloadsOf(name: string): readonly Overload[] {
  return LIBRARY.get(name) ?? [];
}

export function hasFunction(name: string): boolean {
  return LIBRARY.has(name);
}

export function functionNames(): string[] {
  return Array.from(LIBRARY.keys(), (name) => name.replace(/^\./, ""));
}
