import type { Diagnostic, Severity } from "../base/diagnostics/error.js";
import { fileSpan, lineText, locate, type Location, type Span } from "../base/diagnostics/source.js";
import { mayShow } from "../base/secrets/secret-places.js";
import { indent, noPaint, printable, printableLine, type Color, type Paint } from "./terminal.js";

const SEVERITY_COLORS: Record<Severity, Color> = { error: "red", warning: "yellow", info: "blue" };
const CONTEXT_WIDTH = 80;

export function formatLocation({ file, line, column }: Pick<Location, "file" | "line" | "column">): string {
  return `${printableLine(file)}:${line}:${column}`;
}

/** The source line with carets under the span. A long line is cut to what is around them, and a secret one left out. */
export function excerpt(span: Span, color: Color, paint: Paint): string[] {
  const { line, column, endLine, endColumn } = locate(span);
  const { source, start: offset } = fileSpan(span);
  const text = lineText(source, line);
  const start = column - 1;
  const end = Math.min(endLine === line ? endColumn - 1 : text.length, start + CONTEXT_WIDTH);
  const [first, last] = [Math.max(0, start - CONTEXT_WIDTH), Math.min(text.length, end + CONTEXT_WIDTH)];
  if (!mayShow({ source, start: offset - start + first, end: offset - start + last }, span)) return [];
  const show = (from: number, to: number): string => printableLine(text.slice(from, to)).replaceAll("\t", " ");
  const before = (first > 0 ? "..." : "") + show(first, start);
  const after = show(end, last) + (text.length > last ? "..." : "");
  const carets = "^".repeat(Math.max(1, show(start, end).length));
  return [
    `${paint("dim", `  ${line} |`)} ${before}${show(start, end)}${after}`.trimEnd(),
    `${paint("dim", `  ${" ".repeat(String(line).length)} |`)} ${" ".repeat(before.length)}${paint(color, carets)}`,
  ];
}

/** The one way that a problem is shown to a person: place, message, source line and hint. */
export function formatDiagnostic({ severity, code, message, span, hint }: Diagnostic, paint: Paint = noPaint): string {
  const color = SEVERITY_COLORS[severity];
  const place = span ? `${paint("bold", formatLocation(locate(span)))}: ` : "";
  const text = indent(printable(message), "    ").trimStart();
  return [
    `${place}${paint(color, severity)}: ${text} ${paint("dim", `[${code}]`)}`,
    ...(span ? excerpt(span, color, paint) : []),
    ...(hint ? [`  ${paint("cyan", "hint")}: ${printableLine(hint)}`] : []),
  ].join("\n");
}
