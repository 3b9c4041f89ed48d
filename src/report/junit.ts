import { groupBy } from "../base/values/group-by.js";
import { printable } from "./terminal.js";

export interface JunitCase {
  /** Cases are grouped by it; usually the file. */
  readonly suite: string;
  readonly name: string;
  readonly status: "passed" | "failure" | "error" | "skipped";
  readonly message?: string | undefined;
}

/** XML has no form at all for most control characters, so they are spelled out. `##[` may be a workflow command. */
function escapeXml(text: string): string {
  return printable(text.toWellFormed())
    .replaceAll(/[\ufffe\uffff]/g, "\ufffd")
    .replaceAll(/[<>&"'\n\t]|#(?=#\[)/g, (character) => `&#${character.charCodeAt(0)};`);
}

function totals(cases: readonly JunitCase[]): string {
  const count = (wanted: JunitCase["status"]): number => cases.filter(({ status }) => status === wanted).length;
  return `tests="${cases.length}" failures="${count("failure")}" errors="${count("error")}" skipped="${count("skipped")}"`;
}

function formatCase({ suite, name, status, message = "" }: JunitCase): string {
  const text = escapeXml(message);
  const body =
    status === "passed"
      ? text && `<system-out>${text}</system-out>`
      : `<${status} message="${text}">${text}</${status}>`;
  return `    <testcase classname="${escapeXml(suite)}" name="${escapeXml(name)}">${body}</testcase>`;
}

export function formatJunit(name: string, cases: readonly JunitCase[]): string {
  const suites = [...groupBy(cases, ({ suite }) => suite)].flatMap(([suite, members]) => [
    `  <testsuite name="${escapeXml(suite)}" ${totals(members)}>`,
    ...members.map(formatCase),
    "  </testsuite>",
  ]);
  const head = ['<?xml version="1.0" encoding="UTF-8"?>', `<testsuites name="${escapeXml(name)}" ${totals(cases)}>`];
  return [...head, ...suites, "</testsuites>"].join("\n");
}
