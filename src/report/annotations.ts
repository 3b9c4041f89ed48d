import type { Finding } from "../base/diagnostics/error.js";
import type { Location } from "../base/diagnostics/source.js";
import { printable } from "./terminal.js";

const withHint = ({ message, hint }: Finding): string => (hint ? `${message}\n${hint}` : message);

const percentEscape = (text: string, characters: RegExp): string =>
  printable(text).replaceAll(characters, (character) => encodeURIComponent(character));

/** Workflow commands, which GitHub Actions shows on the lines of a pull request. */
export function formatGithub(findings: readonly Finding[]): string {
  const lines = findings.map((finding) => {
    const { file, line, column, endLine, endColumn, severity, code } = finding;
    // GitHub takes columns only for an annotation on one line.
    const columns = line === endLine ? { col: column, endColumn } : {};
    const properties = Object.entries({ file, line, endLine, ...columns, title: `kwhen ${code}` })
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => `${name}=${percentEscape(String(value), /[%\n:,]/g)}`);
    const command = severity === "info" ? "notice" : severity;
    return `::${command} ${properties.join(",")}::${percentEscape(withHint(finding), /[%\n]/g)}`;
  });
  return lines.join("\n");
}

function fileUri(file: string): string {
  const path = file.toWellFormed().split(/[/\\]/).map(encodeURIComponent).join("/");
  return path.startsWith("/") ? `file://${path}` : path;
}

/** In SARIF a lone brace belongs to a placeholder, such as `{3}`. */
const sarifMessage = (text: string): object => ({ text: text.replaceAll(/[{}]/g, "$&$&") });

function regionOf({ line, column, endLine, endColumn }: Partial<Location>): object | undefined {
  return line === undefined ? undefined : { startLine: line, startColumn: column, endLine, endColumn };
}

/** The edits of a fix are all in one file. */
function sarifFix({ title, edits, isClear }: NonNullable<Finding["fix"]>): object {
  const replacements = edits.map((edit) => ({ deletedRegion: regionOf(edit), insertedContent: { text: edit.text } }));
  return {
    description: sarifMessage(title),
    artifactChanges: [{ artifactLocation: { uri: fileUri(edits[0]!.file) }, replacements }],
    properties: { isClear },
  };
}

/** A SARIF 2.1.0 log. `descriptions` says, by code, what each rule finds. */
export function toSarif(findings: readonly Finding[], descriptions: ReadonlyMap<string, string> = new Map()): object {
  const codes = [...new Set(findings.map(({ code }) => code))];
  const rules = codes.map((id) => ({ id, shortDescription: sarifMessage(descriptions.get(id) ?? id) }));
  const results = findings.map((finding) => {
    const { file, severity, code, fix } = finding;
    const region = regionOf(finding);
    return {
      ruleId: code,
      ruleIndex: codes.indexOf(code),
      level: severity === "info" ? "note" : severity,
      message: sarifMessage(withHint(finding)),
      locations: file === undefined ? [] : [{ physicalLocation: { artifactLocation: { uri: fileUri(file) }, region } }],
      ...(fix && { fixes: [sarifFix(fix)] }),
    };
  });
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{ tool: { driver: { name: "kwhen", rules } }, columnKind: "utf16CodeUnits", results }],
  };
}
