// A fleet as a page: a grid of sources and checks, and below it what the text report says.
import { counted, listSome, shorten } from "../base/diagnostics/wording.js";
import { groupBy } from "../base/values/group-by.js";
import { splitCheckName } from "../tools/troubleshoot/check-names.js";
import {
  needsAttention,
  worstOf,
  type Change,
  type FleetResult,
  type FleetRun,
  type SourceResults,
} from "../tools/troubleshoot/fleet/result.js";
import { summarizeFleet, type CheckSummary } from "../tools/troubleshoot/fleet/summary.js";
import { WORST_FIRST, type Status } from "../tools/troubleshoot/result.js";
import { describeCounts } from "./analysis.js";
import {
  commonestMessages,
  describeCheck,
  describeError,
  describeStatus,
  describeTotals,
  transitionsByCheck,
  type Transition,
} from "./fleet-words.js";
import { badge, htmlPage } from "./html-page.js";
import { markup, type Content, type Markup } from "./html.js";

/** So that colour is not all that tells them apart. */
const SIGNS: Readonly<Record<Status, string>> = {
  fail: "×",
  error: "E",
  warn: "!",
  unchecked: "?",
  pass: "✓",
  unmatched: "·",
  excluded: "–",
};

const [MOST_IN_TOOLTIP, TOOLTIP_WIDTH] = [3, 160];

const STYLE = markup`
  body { max-width: 110rem; }
  .legend { margin: 1rem 0 0.5rem; }
  .grid { width: fit-content; max-width: 100%; max-height: 85vh; margin-top: 0.5rem; overflow: auto; border: 1px solid var(--line); }
  table { border-spacing: 0; font-size: 0.8rem; white-space: nowrap; }
  th, td { background: var(--card); }
  th { position: sticky; font-weight: 400; text-align: left; }
  thead th { top: 0; z-index: 1; padding: 0.4rem 0; vertical-align: bottom; border-bottom: 1px solid var(--line); }
  thead th:first-child { left: 0; z-index: 2; padding: 0.4rem 0.6rem; }
  thead a { display: block; max-height: 14rem; margin: auto; overflow: hidden; text-overflow: ellipsis; writing-mode: vertical-rl; rotate: 180deg; text-decoration: none; }
  tbody th { left: 0; max-width: 40vw; padding: 0 0.6rem; overflow: hidden; text-overflow: ellipsis; }
  td { min-width: 1.6rem; border: solid var(--card); border-width: 0 1px 1px 0; color: var(--tone); text-align: center; }
  td.pass { background: var(--tint); }
  td:is(.fail, .error, .warn, .unchecked) { background: var(--tone); color: var(--card); font-weight: 700; }
  td[colspan] { padding: 0 0.5rem; font-weight: 400; text-align: left; white-space: normal; }
  td.changed { outline: 2px solid var(--text); outline-offset: -2px; }
  tbody tr:hover th { background: var(--line); }
  #fewer:checked ~ .grid .quiet { display: none; }
  article { max-width: 64rem; margin-top: 0.6rem; padding: 0.7rem 0.9rem; border: 1px solid var(--line); border-radius: 8px; background: var(--card); }
  article:target { border-color: var(--link); }
  article > div { margin-top: 0.4rem; }
  @media print { .grid { max-height: none; overflow: visible; } }
`;

/** All that is kept of a source. */
interface Row {
  readonly heading: Markup;
  /** By check. */
  readonly cells: ReadonlyMap<string, Markup>;
  readonly error: string | undefined;
  readonly rank: number;
  readonly isQuiet: boolean;
}

const about = ({ subject, message }: FleetResult | Change): string =>
  shorten(subject ? `${subject}: ${message}` : message, TOOLTIP_WIDTH);

/** Most cells have nothing to add, and share these. */
const PLAIN_CELLS = new Map(WORST_FIRST.map((status) => [status, markup`<td class="${status}">${SIGNS[status]}`]));

function toCell(check: string, results: readonly FleetResult[], changes: readonly Change[]): Markup {
  const worst = worstOf(results) ?? "excluded";
  const lines = [
    ...changes.map((change) => `${describeStatus(change.before)} → ${describeStatus(change.after)}: ${about(change)}`),
    ...(changes.length === 0 && needsAttention(worst)
      ? results.filter(({ status }) => status === worst).map(about)
      : []),
  ];
  if (lines.length === 0) return PLAIN_CELLS.get(worst)!;
  const tooltip = `${describeCheck(check)}\n${listSome(lines, MOST_IN_TOOLTIP)}`;
  const sign = results.length > 0 && SIGNS[worst];
  return markup`<td class="${worst}${changes.length > 0 && " changed"}" title="${tooltip}">${sign}`;
}

function toRow({ source, results, changes, error }: SourceResults): Row {
  const [resultsOf, changesOf] = [groupBy(results, ({ check }) => check), groupBy(changes ?? [], ({ check }) => check)];
  const checks = new Set([...resultsOf.keys(), ...changesOf.keys()]);
  const worst = worstOf(results) ?? "error";
  return {
    heading: markup`<th scope="row" title="${source}">${source}`,
    cells: new Map(
      [...checks].map((check) => [check, toCell(check, resultsOf.get(check) ?? [], changesOf.get(check) ?? [])]),
    ),
    error: error && describeError(error),
    rank: WORST_FIRST.indexOf(worst),
    isQuiet: changes ? changes.length === 0 : !needsAttention(worst),
  };
}

function grid(rows: readonly Row[], checks: readonly string[]): Markup {
  const headings = checks.map((check, index) => {
    const { title, analyzer } = splitCheckName(check);
    return markup`<th scope="col"><a href="#check-${index}" title="${describeCheck(check)}">${title || analyzer}</a>`;
  });
  const worstFirst = rows.toSorted((a, b) => Number(a.isQuiet) - Number(b.isQuiet) || a.rank - b.rank);
  const lines = worstFirst.map(({ heading, cells, error, isQuiet }) => {
    const content = error
      ? markup`<td class="error" colspan="${Math.max(1, checks.length)}">${error}`
      : checks.map((check) => cells.get(check) ?? markup`<td>`);
    return markup`<tr${isQuiet && markup` class="quiet"`}>${heading}${content}\n`;
  });
  return markup`<div class="grid" tabindex="0"><table>
    <thead><tr><th scope="col">Source${headings}</thead>
    <tbody>${lines}</tbody></table></div>`;
}

function transitionBlock({ before, after, sourceCount, messages }: Transition): Markup {
  const [from, to] = [before, after].map((status) => (status ? badge(status) : describeStatus(status)));
  const lines = messages.map(
    ({ message, sources }) => markup`<p>${message}</p><p class="faint">${sources.join(", ")}</p>`,
  );
  return markup`<div><details><summary>${from} → ${to} in ${counted(sourceCount, "source")}</summary>${lines}</details></div>`;
}

function checkCard(
  check: string,
  index: number,
  summary?: CheckSummary,
  transitions: readonly Transition[] = [],
): Markup {
  const messages = commonestMessages(summary?.messages ?? []).map(
    ({ status, message, sources }) => markup`<div>${badge(status)} ${message}<p class="faint">${sources}</p></div>`,
  );
  return markup`<article id="check-${index}"><h3>${describeCheck(check)}</h3>
    <p class="faint">${summary ? describeCounts(summary.counts) : "Only in the baseline"}</p>
    ${transitions.map(transitionBlock)}${messages}</article>\n`;
}

/** The sources and the checks that need attention come first: with a baseline, those that change. */
export async function formatFleetHtml({ sources, hasBaseline }: FleetRun): Promise<string> {
  const rows: Row[] = [];
  async function* keepingRows(): AsyncGenerator<SourceResults> {
    for await (const source of sources) {
      rows.push(toRow(source));
      yield source;
    }
  }
  const summary = await summarizeFleet({ sources: keepingRows(), hasBaseline });
  const transitions = new Map(transitionsByCheck(summary.changes ?? []));
  const rankOf = ({ counts }: CheckSummary): number => WORST_FIRST.findIndex((status) => counts[status]);
  const summaries = new Map(summary.checks.toSorted((a, b) => rankOf(a) - rankOf(b)).map((one) => [one.check, one]));
  const checks = [...new Set([...transitions.keys(), ...summaries.keys()])];
  const [totals = "", changed] = describeTotals(summary);
  const legend = WORST_FIRST.map((status) => markup`<span class="badge ${status}">${SIGNS[status]} ${status}</span> `);
  const body: Content = [
    changed && markup`<p>${totals}</p>`,
    markup`<p class="legend faint">${legend} A cell shows the worst result of its check${
      hasBaseline && ", and has a frame if a verdict changes"
    }. Point at it for the message.</p>
    <input type="checkbox" id="fewer"> <label for="fewer">Only the sources that ${hasBaseline ? "change" : "need attention"}</label>`,
    grid(rows, checks),
    markup`<h2>By check</h2>`,
    checks.map((check, index) => checkCard(check, index, summaries.get(check), transitions.get(check))),
  ];
  return htmlPage({ command: "kwhen fleet", title: changed ?? totals, style: STYLE, body });
}
