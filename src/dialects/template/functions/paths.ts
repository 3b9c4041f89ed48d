import type { Budget } from "../../../base/values/budget.js";
import { capitalize, splitText } from "../../../base/values/text.js";
import type { Value } from "../values/types.js";
import { templateFunction, type TemplateFunction } from "./define.js";

function clean(path: string, budget: Budget): string {
  const isRooted = path.startsWith("/");
  const kept: string[] = [];
  for (const part of splitText(path, "/", budget)) {
    if (part === "" || part === ".") continue;
    if (part === ".." && kept.length > 0 && kept.at(-1) !== "..") kept.pop();
    else if (part !== ".." || !isRooted) kept.push(part);
  }
  return (isRooted ? "/" : "") + kept.join("/") || ".";
}

function base(path: string, budget: Budget): string {
  return splitText(path, "/", budget).findLast((part) => part !== "") ?? (path ? "/" : ".");
}

function extension(path: string): string {
  const dot = path.lastIndexOf(".");
  return dot > path.lastIndexOf("/") ? path.slice(dot) : "";
}

/** The real tools run on Linux, where the `os` forms are the same. */
function onPath(name: string, doc: string, run: (path: string, budget: Budget) => Value): TemplateFunction[] {
  return templateFunction(name, ["path:string"], doc, run).alsoNamed(`os${capitalize(name)}`);
}

export const PATH_FUNCTIONS: readonly TemplateFunction[] = [
  ...onPath("base", "The last part.", base),
  ...onPath("dir", "What comes before the last slash, cleaned.", (path, budget) =>
    clean(path.slice(0, path.lastIndexOf("/") + 1), budget),
  ),
  ...onPath("ext", "The last part, from its last dot on.", extension),
  ...onPath("clean", "Without needless slashes, `.` and `..`.", clean),
  ...onPath("isAbs", "Whether it starts with a slash.", (path) => path.startsWith("/")),
];
