// The results of `analyze`, as a page that can be sent.
import type { Finding } from "../base/diagnostics/error.js";
import { counted, groupDigits, listSome } from "../base/diagnostics/wording.js";
import { groupBy } from "../base/values/data.js";
import type { Analysis, AnalysisResult, Status } from "../tools/troubleshoot/result.js";
import { fullTitle, titleOf, WORST_FIRST } from "./analysis.js";
import { formatDiagnostic } from "./diagnostics.js";
import { EXPLANATION_STYLE, explanationBlock } from "./html-explanation.js";
import { badge, htmlPage } from "./html-page.js";
import { link, markup, type Content, type Markup } from "./html.js";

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
const ALWAYS_COUNTED: readonly Status[] = ["fail", "warn", "unchecked", "pass"];

/** The rest is folded away, so that a browser need not lay it out. */
const [RESULTS_SHOWN, CHECKS_SHOWN] = [5, 100];
const MOST_SPECS = 3;

const STYLE = markup`
  nav { display: grid; grid-template-columns: repeat(auto-fit, minmax(7.5rem, 1fr)); gap: 0.5rem; margin-top: 1.25rem; }
  nav > * { padding: 0.6rem 0.8rem; border: 1px solid var(--line); border-radius: 8px; color: var(--faint); }
  nav > a { border-color: transparent; background: var(--tint); color: var(--tone); text-decoration: none; }
  nav > a:hover { border-color: var(--tone); }
  nav b { display: block; font-size: 1.6rem; line-height: 1.2; }
  article {
    margin-top: 0.6rem; padding: 0.7rem 0.9rem; border: 1px solid var(--line); border-radius: 8px;
    border-left: 4px solid var(--tone, var(--line)); background: var(--card); overflow: clip;
  }
  article > header { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0.1rem 0.6rem; break-after: avoid; }
  .place { margin-left: auto; color: var(--faint); font-size: 0.75rem; }
  .result { margin-top: 0.35rem; }
  .result + .result, article > .rest { margin-top: 0.55rem; padding-top: 0.55rem; border-top: 1px solid var(--line); }
  .subject { font-size: 0.87rem; font-weight: 600; }
  .message { white-space: pre-wrap; }
  pre { overflow-x: auto; }
  summary { width: fit-content; color: var(--link); font-size: 0.87rem; }
  section > .rest { margin-top: 0.6rem; }
  @media (max-width: 40rem) { .place { flex-basis: 100%; } }
  @media print {
    nav { grid-template-columns: none; grid-auto-flow: column; grid-auto-columns: 1fr; }
    summary { display: none; }
    pre { white-space: pre-wrap; }
    article { overflow: visible; }
    .result > p { break-inside: avoid; }
    .rest::details-content, :is(.fail, .error, .warn) > .result > details::details-content { content-visibility: visible; }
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

function resultBlock(result: AnalysisResult, subject: string | undefined, showsUri: boolean): Markup {
  const { message, uri, error, explanation } = result;
  const why = explanation && explanationBlock(explanation);
  return markup`<div class="result">${[
    subject && markup`<p class="subject">${subject}</p>`,
    error ? markup`<pre>${formatDiagnostic(error)}</pre>` : markup`<p class="message">${message.trimEnd()}</p>`,
    showsUri && uri && markup`<p class="faint">${link(uri)}</p>`,
    why && markup`<details><summary>Why</summary>${why}</details>`,
  ]}</div>\n`;
}

/** The results that one outcome gave. A title or a `uri` that they share is shown once. */
function checkCard(results: readonly AnalysisResult[]): Markup {
  const first = results[0]!;
  const sharesTitle = results.every(({ title }) => title === first.title);
  const blocks = results.map((result, index) => {
    const subject = sharesTitle ? result.subject : fullTitle(result);
    return resultBlock(result, subject, result.uri !== results[index - 1]?.uri);
  });
  return markup`<article class="${first.status}"><header>${[
    badge(first.status),
    markup`<h3>${sharesTitle ? titleOf(first) : first.analyzer}</h3>`,
    results.length > 1 && markup`<span class="faint">${counted(results.length, "result")}</span>`,
    placeOf(first),
  ]}</header>\n${folded(blocks, RESULTS_SHOWN)}</article>\n`;
}

function statusSection(status: Status, results: readonly AnalysisResult[]): Markup {
  const { heading, meaning } = SECTIONS[status];
  // A library's outcome may serve several checks. A title that names its object is no check of its own.
  const checks = groupBy(results, ({ file, line, column, title, involvedObject }) => {
    const namesObject = involvedObject?.name && title.includes(involvedObject.name);
    return JSON.stringify([file, line, column, namesObject ? "" : title]);
  });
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

function tile(id: string, tone: Status, heading: string, count: number): Markup {
  const content = markup`<b>${groupDigits(count)}</b> ${heading}`;
  return count > 0 ? markup`<a class="${tone}" href="#${id}">${content}</a>` : markup`<span>${content}</span>`;
}

/** A whole page, with the worst first. Results have their explanations if `analyze` was given `explain`. */
export function formatAnalysisHtml({ results, notes }: Analysis, sourceName: string): string {
  const byStatus = groupBy(results, ({ status }) => status);
  const tiles = WORST_FIRST.filter((status) => byStatus.has(status) || ALWAYS_COUNTED.includes(status)).map((status) =>
    tile(status, status, SECTIONS[status].heading, byStatus.get(status)?.length ?? 0),
  );
  const specs = listSome([...new Set(results.map(({ file }) => file))], MOST_SPECS);
  const body = [
    markup`<p class="faint">${counted(results.length, "result")}${specs && ` from ${specs}`}</p>`,
    markup`<nav aria-label="Summary">${tiles}${notes.length > 0 && tile("notes", "excluded", "Notes", notes.length)}</nav>`,
    WORST_FIRST.map((status) => byStatus.has(status) && statusSection(status, byStatus.get(status)!)),
    notes.length > 0 && notesSection(notes),
  ];
  return htmlPage({ command: "kwhen analyze", title: sourceName, style: STYLE, body });
}
