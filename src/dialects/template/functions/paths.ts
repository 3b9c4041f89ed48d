import type { Budget } from "../../../base/values/budget.js";
import { splitText } from "../../../base/values/text.js";
import type { Value } from "../values/types.js";
import { alsoNamed, templateFunction, type TemplateFunction } from "./define.js";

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
function onPath(
  name: string,
  osName: string,
  doc: string,
  run: (path: string, budget: Budget) => Value,
): TemplateFunction[] {
  return alsoNamed(
    [osName],
    templateFunction(name, ["path:string"], doc, (path, { budget }) => run(path, budget)),
  );
}

export const PATH_FUNCTIONS: readonly TemplateFunction[] = [
  ...onPath("base", "osBase", "The last part.", base),
  ...onPath("dir", "osDir", "What comes before the last slash, cleaned.", (path, budget) =>
    clean(path.slice(0, path.lastIndexOf("/") + 1), budget),
  ),
  ...onPath("ext", "osExt", "The last part, from its last dot on.", extension),
  ...onPath("clean", "osClean", "Without needless slashes, `.` and `..`.", clean),
  ...onPath("isAbs", "osIsAbs", "Whether it starts with a slash.", (path) => path.startsWith("/")),
];
