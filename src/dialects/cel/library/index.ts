import { groupBy } from "../../../base/values/group-by.js";
import { lazy } from "../../../base/values/memo.js";
import { CONVERSIONS } from "./conversions.js";
import { FORMATS } from "./formats.js";
import { LIST_EXTENSIONS } from "./list-extensions.js";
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

/** The libraries, by the first minor release of Kubernetes that kwhen knows to take them in a new rule. */
const ARRIVALS = new Map([
  [31, [OPERATORS, CONVERSIONS, TIME, STRINGS, LISTS, OPTIONALS, URLS, NETWORK, QUANTITY].flat()],
  [32, FORMATS],
  [34, SEMVER],
  [35, LIST_EXTENSIONS],
]);

const LIBRARY = groupBy([...ARRIVALS.values()].flat(), ({ name }) => name);

const arrivalsByName = lazy(() => {
  const pairs = [...ARRIVALS].flatMap(([minor, library]) =>
    library.map(({ name }) => [name.replace(/^\./, ""), minor] as const),
  );
  // Of two libraries with a function of one name, the earlier counts.
  return new Map(pairs.reverse());
});

export function overloadsOf(name: string): readonly Overload[] {
  return LIBRARY.get(name) ?? [];
}

export function hasFunction(name: string): boolean {
  return LIBRARY.has(name);
}

/** The first minor release that has a function or a method of this name. */
export function arrivalOf(bareName: string): number | undefined {
  return arrivalsByName().get(bareName);
}

export function functionNames(minor: number): string[] {
  return [...arrivalsByName()].flatMap(([name, arrival]) => (arrival <= minor ? name : [])).reverse();
}
