// What the reports of a fleet for people all say.
import { counted, listSome } from "../base/diagnostics/wording.js";
import { groupBy } from "../base/values/group-by.js";
import { splitCheckName } from "../tools/troubleshoot/check-names.js";
import { needsAttention, type Change, type FleetError } from "../tools/troubleshoot/fleet/result.js";
import type { CommonMessage, FleetSummary } from "../tools/troubleshoot/fleet/summary.js";
import type { Status } from "../tools/troubleshoot/result.js";
import { describeCounts } from "./analysis.js";
import { noPaint, type Paint } from "./terminal.js";

const MOST_MESSAGES = 3;
const MOST_HARMLESS = 5;

/** A check with no title goes by its analyzer. */
export function describeCheck(check: string, showTitle = (title: string): string => title): string {
  const { analyzer, title } = splitCheckName(check);
  return title ? `${showTitle(title)} (${analyzer})` : showTitle(analyzer);
}

/** `4 sources: 1 passed, 2 failed, 1 unreadable`, and with a baseline a line on the changes. */
export function describeTotals(
  { sourceCount, counts, unreadable, changes, notCompared }: FleetSummary,
  paint: Paint = noPaint,
): string[] {
  const unread = unreadable.length > 0 ? paint("magenta", counted(unreadable.length, "unreadable", "unreadable")) : "";
  const parts = [describeCounts(counts, paint), unread].filter(Boolean).join(", ");
  const totals = counted(sourceCount, "source") + (parts && `: ${parts}`);
  if (!changes) return [totals];
  const caveat =
    notCompared > 0 ? `; ${counted(notCompared, "result")} not compared, with no verdict before or after` : "";
  if (changes.length === 0) return [totals, `No verdict changes${unread && " in the sources that were read"}${caveat}`];
  const sources = counted(new Set(changes.map(({ source }) => source)).size, "source");
  return [totals, `${counted(changes.length, "verdict changes", "verdicts change")}, in ${sources}${caveat}`];
}

function describeSources({ count, sources }: CommonMessage): string {
  const more = count > sources.length ? ` and ${count - sources.length} more` : "";
  return `${counted(count, "source")}: ${sources.join(", ")}${more}`;
}

export const describeError = ({ message, hint, file, line }: FleetError): string =>
  `${file && line ? `${file}:${line}: ` : ""}${message}${hint ? `; ${hint}` : ""}`;

export interface MessageLine {
  readonly status: Status;
  readonly message: string;
  /** Empty in the line that counts the messages that were left out. */
  readonly sources: string;
}

/** The commonest of each status. */
export function commonestMessages(messages: readonly CommonMessage[]): MessageLine[] {
  return [...groupBy(messages, ({ status }) => status)].flatMap(([status, all]) => {
    const shown = all.slice(0, MOST_MESSAGES).map((one) => ({ ...one, sources: describeSources(one) }));
    const message = `and ${counted(all.length - shown.length, "other message")}`;
    return all.length > shown.length ? [...shown, { status, message, sources: "" }] : shown;
  });
}

/** The changes of one check from one status to another. */
export interface Transition extends Pick<Change, "before" | "after"> {
  readonly sourceCount: number;
  /** For each message, the sources that get it, each with its subjects. */
  readonly messages: readonly { readonly message: string; readonly sources: readonly string[] }[];
}

export const describeStatus = (status: Status | null): string => status ?? "no result";

function toTransition(changes: readonly Change[]): Transition {
  const { before, after } = changes[0]!;
  // A new check that passes is a change in every source, and nobody needs that list.
  const most = needsAttention(before) || needsAttention(after) || (before && after) ? Infinity : MOST_HARMLESS;
  const messages = Array.from(
    groupBy(changes, ({ message }) => message),
    ([message, same]) => {
      const sources = Array.from(
        groupBy(same, ({ source }) => source),
        ([source, own]) => {
          const subjects = own.flatMap(({ subject }) => subject ?? []);
          return subjects.length > 0 ? `${source} (${listSome(subjects, 3)})` : source;
        },
      );
      const more = sources.length > most ? [`and ${sources.length - most} more`] : [];
      return { message, sources: [...sources.slice(0, most), ...more] };
    },
  );
  return { before, after, sourceCount: new Set(changes.map(({ source }) => source)).size, messages };
}

export function transitionsByCheck(changes: readonly Change[]): [check: string, transitions: Transition[]][] {
  return Array.from(
    groupBy(changes, ({ check }) => check),
    ([check, own]) => [
      check,
      Array.from(groupBy(own, ({ before, after }) => `${before} ${after}`).values(), toTransition),
    ],
  );
}
