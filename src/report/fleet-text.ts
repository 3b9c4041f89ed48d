import { counted, shorten } from "../base/diagnostics/wording.js";
import type { CheckSummary, FleetSummary } from "../tools/troubleshoot/fleet/summary.js";
import { describeCounts, labelOf, MARGIN, STYLES } from "./analysis.js";
import {
  commonestMessages,
  describeCheck,
  describeError,
  describeStatus,
  describeTotals,
  transitionsByCheck,
  type Transition,
} from "./fleet-words.js";
import { printableLine, type Paint } from "./terminal.js";

const MESSAGE_WIDTH = 300;

const oneLine = (message: string): string =>
  printableLine(shorten(message.trim().replaceAll(/\s+/g, " "), MESSAGE_WIDTH));

const headingOf = (check: string, paint: Paint): string =>
  describeCheck(printableLine(check), (title) => paint("bold", title));

function formatCheck({ check, counts, messages }: CheckSummary, paint: Paint): string[] {
  return [
    `${headingOf(check, paint)}: ${describeCounts(counts, paint)}`,
    ...commonestMessages(messages).flatMap(({ status, message, sources }) => [
      `  ${labelOf(status, paint)}${oneLine(message)}`.trimEnd(),
      ...(sources ? [`  ${MARGIN}${paint("dim", printableLine(sources))}`] : []),
    ]),
  ];
}

function formatTransition({ before, after, sourceCount, messages }: Transition, paint: Paint): string[] {
  const [from, to] = [before, after].map((status) =>
    paint(status ? STYLES[status].color : "dim", describeStatus(status)),
  );
  return [
    `  ${from} → ${to} in ${counted(sourceCount, "source")}`,
    ...messages.flatMap(({ message, sources }) => [
      ...(message.trim() ? [`    ${oneLine(message)}`] : []),
      ...sources.map((source) => `      ${paint("dim", printableLine(source))}`),
    ]),
  ];
}

/** By check: how the sources fare, or with a baseline what changes. */
export function formatFleetText(summary: FleetSummary, paint: Paint): string {
  const { checks, changes, unreadable } = summary;
  const byCheck = changes
    ? transitionsByCheck(changes).flatMap(([check, transitions]) => [
        headingOf(check, paint),
        ...transitions.flatMap((transition) => formatTransition(transition, paint)),
      ])
    : checks.flatMap((check) => formatCheck(check, paint));
  const errors = unreadable.flatMap(({ source, error }) => [
    labelOf("error", paint) + paint("bold", printableLine(source)),
    MARGIN + printableLine(describeError(error)),
  ]);
  const sections = [byCheck, errors, describeTotals(summary, paint)].filter((lines) => lines.length > 0);
  return sections.map((lines) => lines.join("\n")).join("\n\n");
}
