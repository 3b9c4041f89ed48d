// The results of `analyze`, as a page that can be sent.
import type { Finding } from "../base/diagnostics/error.js";
import { locate } from "../base/diagnostics/source.js";
import { counted, groupDigits } from "../base/diagnostics/wording.js";
import { groupBy } from "../base/values/group-by.js";
import {
  WORST_FIRST,
  type Analysis,
  type AnalysisResult,
  type ResultExplanation,
  type Status,
} from "../tools/troubleshoot/result.js";
import { namesObject, summarize, titleOf } from "./analysis.js";
import { excerpt, formatLocation } from "./diagnostics.js";
import { EXPLANATION_STYLE, explanationBlock } from "./explanation-html.js";
import { badge, htmlPage } from "./html-page.js";
import { link, markup, type Content, type Markup } from "./html.js";
import { noPaint } from "./terminal.js";

const SECTIONS: Readonly<Record<Status, { readonly heading: string; readonly meaning?: string }>> = {
  fail: { heading: "Failed" },
  error: { heading: "Errors", meaning: "These checks could not run, so nothing is known of what they cover." },
  warn: { heading: "Warnings" },
  unchecked: { heading: "Not checked", meaning: "The source lacks the data for these checks. They have not passed." },
  unmatched: { heading: "No outcome", meaning: "These checks saw their data and had nothing to say." },
  pass: { heading: "Passed" },
  excluded: { heading: "Skipped", meaning: "The spec or an option left these checks out." },
};

/** A reader should see that there are none of these. */
const ALWAYS_COUNTED: readonly Status[] = ["fail", "warn", "pass"];
const NOT_MADE: readonly Status[] = ["error", "unchecked", "excluded"];

/** The rest is folded away, so that a browser need not lay it out. */
const [RESULTS_SHOWN, CHECKS_SHOWN] = [5, 100];

const STYLE = markup`
  nav { display: grid; grid-template-columns: repeat(auto-fit, minmax(7.5rem, 1fr)); gap: 0.5rem; margin-top: 1.25rem; }
  nav > * { padding: 0.6rem 0.7rem; border: 1px solid var(--line); border-radius: 8px; color: var(--faint); }
  nav > a { border-color: transparent; background: var(--tint); color: var(--tone); text-decoration: none; }
  nav > a:hover { border-color: var(--tone); }
  nav b { display: block; font-size: 1.6rem; line-height: 1.2; }
  nav + p, nav + p + p { margin-top: 0.6rem; }
  article {
    margin-top: 0.6rem; padding: 0.7rem 0.9rem; border: 1px solid var(--line); border-radius: 8px;
    border-left: 4px solid var(--tone, var(--line)); background: var(--card); overflow: clip;
  }
  article > header { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0.1rem 0.6rem; break-after: avoid; }
  .place { margin-left: auto; color: var(--faint); font-size: 0.75rem; }
  .result { margin-top: 0.35rem; }
  .result + .result, article > details { margin-top: 0.55rem; padding-top: 0.55rem; border-top: 1px solid var(--line); }
  .subject { font-size: 0.87rem; font-weight: 600; break-after: avoid; }
  .message { white-space: pre-wrap; }
  pre { margin: 0.3rem 0; color: var(--faint); overflow-x: auto; }
  summary { width: fit-content; color: var(--link); font-size: 0.87rem; }
  section > .rest { margin-top: 0.6rem; }
  @media (max-width: 40rem) { .place { flex-basis: 100%; } }
  @media print {
    summary { display: none; }
    article > details { padding: 0; border: 0; }
    pre { white-space: pre-wrap; }
    article { overflow: visible; }
    .result > p { break-inside: avoid; }
    .rest::details-content, :is(.fail, .error, .warn) > header + .result > details::details-content { content-visibility: visible; }
  }
  ${EXPLANATION_STYLE}
`;

function folded(items: readonly Markup[], shown: number): Content {
  // Folding a single one would save no room.
  if (items.length <= shown + 1) return items;
  const more = markup`<summary>${groupDigits(items.length - shown)} more</summary>`;
  return [items.slice(0, shown), markup`<details class="rest">${more}${items.slice(shown)}</details>`];
}

function placeOf({ file, line }: Pick<Finding, "file" | "line">): Content {
  return file !== undefined && markup`<span class="place">${file}:${line}</span>`;
}

function disclosure(label: string, explanation: ResultExplanation | undefined): Content {
  const block = explanation && explanationBlock(explanation);
  return block && markup`<details><summary>${label}</summary>${block}</details>`;
}

function subjectBeyondTitle(result: AnalysisResult): string | undefined {
  const { kind, namespace, name } = result.involvedObject ?? {};
  return namesObject(result) && result.subject === `${kind} ${namespace}/${name}` ? undefined : result.subject;
}

function resultBlock({ subject, message, uri, error, explanation }: AnalysisResult): Markup {
  const span = error?.span;
  const place = span && [formatLocation(locate(span)), ...excerpt(span, "red", noPaint)].join("\n");
  return markup`<div class="result">${[
    subject && markup`<p class="subject">${subject}</p>`,
    markup`<p class="message">${(error?.message ?? message).trimEnd()}</p>`,
    place && markup`<pre>${place}</pre>`,
    error?.hint && markup`<p class="faint">${error.hint}</p>`,
    uri && markup`<p class="faint">${link(uri)}</p>`,
    disclosure("Why", explanation),
  ]}</div>\n`;
}

/** How the subjects of several results were found, if it is the same for all, as with `each`. */
function sharedExplanation(results: readonly AnalysisResult[]): ResultExplanation | undefined {
  const [first, ...others] = results.map(({ explanation }) => explanation && { ...explanation, outcomes: [] });
  const json = JSON.stringify(first);
  const isShared = first?.parts.length && others.length > 0 && others.every((other) => JSON.stringify(other) === json);
  return isShared ? first : undefined;
}

/** The results that one outcome gave. What they share is shown once. */
function checkCard(results: readonly AnalysisResult[]): Markup {
  const first = results[0]!;
  const sharesTitle = results.every(({ title }) => title === first.title);
  const shared = sharedExplanation(results);
  const blocks = results.map((result, index) =>
    resultBlock({
      ...result,
      subject: [!sharesTitle && result.title, subjectBeyondTitle(result)].filter(Boolean).join(" · "),
      uri: result.uri === results[index - 1]?.uri ? undefined : result.uri,
      explanation: shared ? { ...result.explanation!, origins: [], parts: [] } : result.explanation,
    }),
  );
  return markup`<article class="${first.status}"><header>${[
    badge(first.status),
    markup`<h3>${sharesTitle ? titleOf(first) : first.analyzer}</h3>`,
    results.length > 1 && markup`<span class="faint">${counted(results.length, "result")}</span>`,
    placeOf(first),
  ]}</header>\n${folded(blocks, RESULTS_SHOWN)}${disclosure("How these were found", shared)}</article>\n`;
}

function statusSection(status: Status, results: readonly AnalysisResult[]): Markup {
  const { heading, meaning } = SECTIONS[status];
  // A library's outcome may serve several checks, which only their titles tell apart.
  const checks = groupBy(results, (result) =>
    JSON.stringify([result.file, result.line, result.column, namesObject(result) || result.title]),
  );
  return markup`<section id="${status}">
    <h2>${heading} <span class="faint">${groupDigits(results.length)}</span></h2>
    ${meaning && markup`<p class="faint">${meaning}</p>`}
    ${folded(Array.from(checks.values(), checkCard), CHECKS_SHOWN)}</section>`;
}

function noteCard(note: Finding): Markup {
  return markup`<article><header><h3>${note.code}</h3>${placeOf(note)}</header><div class="result">
    <p class="message">${note.message}</p>${note.hint && markup`<p class="faint">${note.hint}</p>`}</div></article>`;
}

function notesSection(notes: readonly Finding[]): Markup {
  return markup`<section id="notes">
    <h2>Notes <span class="faint">${groupDigits(notes.length)}</span></h2>
    <p class="faint">Here the run did not check what the specs seem to say.</p>
    ${folded(notes.map(noteCard), CHECKS_SHOWN)}</section>`;
}

function tile(status: Status, count: number): Markup {
  const content = markup`<b>${groupDigits(count)}</b> ${SECTIONS[status].heading}`;
  return count > 0 ? markup`<a class="${status}" href="#${status}">${content}</a>` : markup`<span>${content}</span>`;
}

/** A whole page, with the worst first. Results have their explanations if `analyze` was given `explain`. */
export function formatAnalysisHtml({ results, notes }: Analysis, sourceName: string): string {
  const byStatus = groupBy(results, ({ status }) => status);
  const tiles = WORST_FIRST.filter((status) => byStatus.has(status) || ALWAYS_COUNTED.includes(status)).map((status) =>
    tile(status, byStatus.get(status)?.length ?? 0),
  );
  const notMade = summarize(results.filter(({ status }) => NOT_MADE.includes(status)));
  const body = [
    markup`<nav aria-label="Summary">${tiles}</nav>`,
    notMade && markup`<p class="faint">Not every check was made: ${notMade}.</p>`,
    notes.length > 0 &&
      markup`<p class="faint">See <a href="#notes">${counted(notes.length, "note")}</a> on the specs.</p>`,
    WORST_FIRST.map((status) => byStatus.has(status) && statusSection(status, byStatus.get(status)!)),
    notes.length > 0 && notesSection(notes),
  ];
  return htmlPage({ command: "kwhen analyze", title: sourceName, style: STYLE, body });
}
