import { listSome } from "../base/diagnostics/wording.js";
import type { ExplainedPart } from "../eval/explanation.js";
import type { ExplainedOutcome, ResultExplanation } from "../tools/troubleshoot/result.js";
import { partsUnder } from "./analysis.js";
import { MOST_ORIGINS } from "./explanation.js";
import { markup, type Content, type Markup } from "./html.js";

export const EXPLANATION_STYLE = markup`
  .explanation { margin-top: 0.35rem; padding: 0.6rem 0.75rem; border-radius: 6px; background: var(--page); font: var(--code); }
  .explanation > * + * { margin-top: 0.45rem; }
  .explanation ul { padding: 0; list-style: none; }
  .explanation li { padding-top: 0.15rem; }
  .explanation :is(li, div) > ul { margin-left: 0.15rem; padding-left: min(0.8rem, 1.6vw); border-left: 1px solid var(--line); }
  .explanation .value { display: inline-block; color: var(--link); }
  .explanation i { color: var(--faint); font-style: normal; }
  .explanation b { color: var(--tone, inherit); }
`;

const ERROR = markup`<b class="error">error</b>`;

function partList(parts: readonly ExplainedPart[]): Content {
  const items = parts.map(({ expression, value, parts: inner }) => {
    const [lead, arrow] =
      expression === undefined ? [markup`<i>for</i>`, ""] : [markup`<span>${expression}</span>`, "→ "];
    return markup`<li>${lead} <span class="value">${arrow}${value ?? ERROR}</span>${partList(inner)}</li>`;
  });
  return items.length > 0 && markup`<ul>${items}</ul>`;
}

function outcomeBlock(outcome: ExplainedOutcome): Markup {
  const { verdict, when, line, implied, rendered, holds } = outcome;
  const written = when ? markup`when <span>${when.trim()}</span>` : "with no condition";
  const condition = implied ? markup`when ${implied} <i>(built in)</i>` : written;
  const answer = holds === undefined ? ERROR : holds ? markup`<b>holds</b>` : markup`<i>does not hold</i>`;
  return markup`<div class="${verdict}">
    <p><i>${line ? `line ${line}:` : "default:"}</i> <b>${verdict}</b> ${condition} <i>→</i> ${answer}</p>
    ${rendered !== undefined && markup`<p><i>rendered as</i> <span class="value">${JSON.stringify(rendered)}</span></p>`}
    ${partList(partsUnder(outcome))}</div>`;
}

/** The files that were read, each part with its value, and the outcomes that were tried. Nothing if it has none. */
export function explanationBlock({ origins, parts, outcomes }: ResultExplanation): Markup | undefined {
  if (origins.length + parts.length + outcomes.length === 0) return undefined;
  const from = origins.length > 0 && markup`<p><i>from ${listSome(origins, MOST_ORIGINS)}</i></p>`;
  return markup`<div class="explanation">${from}${partList(parts)}${outcomes.map(outcomeBlock)}</div>`;
}
