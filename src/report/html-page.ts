// The frame of every HTML report: one file, with no script and no request.
import type { Status } from "../tools/troubleshoot/result.js";
import { markup, type Content, type Markup } from "./html.js";

export interface Page {
  /** The command that the report is of. */
  readonly command: string;
  readonly title: string;
  /** Rules beyond those of the frame. */
  readonly style: Markup;
  readonly body: Content;
}

/** An element whose class is a status has that status's colour as `--tone`, and a tint of it as `--tint`. */
const STYLE = markup`
  :root {
    color-scheme: light dark;
    --code: 0.8rem/1.45 ui-monospace, SFMono-Regular, Menlo, Consolas, monospace;
    --page: #f6f7f9; --card: #fff; --line: #d9dde3; --text: #1b2028; --faint: #59626f; --link: #0b5cc2;
    --red: #c01c28; --purple: #8232c4; --amber: #8f5700; --blue: #0a6685; --green: #176f34;
  }
  @media screen and (prefers-color-scheme: dark) {
    :root {
      --page: #111418; --card: #1a1e25; --line: #323944; --text: #e4e8ee; --faint: #9ba5b3; --link: #7db5ff;
      --red: #ff8a8a; --purple: #d0a4ff; --amber: #eab750; --blue: #6cc8e8; --green: #69cf86;
    }
  }
  .fail { --tone: var(--red); }
  .error { --tone: var(--purple); }
  .warn { --tone: var(--amber); }
  .unchecked { --tone: var(--blue); }
  .pass { --tone: var(--green); }
  .unmatched, .excluded { --tone: var(--faint); }
  * { box-sizing: border-box; --tint: color-mix(in srgb, var(--tone) 10%, var(--card)); }
  body {
    max-width: 64rem; margin: 0 auto; padding: 2rem 1rem 4rem; background: var(--page); color: var(--text);
    font: 0.94rem/1.5 system-ui, sans-serif; overflow-wrap: anywhere;
  }
  h1, h2, h3, p, pre, ul { margin: 0; }
  h1 { font-size: clamp(1.15rem, 4vw, 1.6rem); line-height: 1.25; }
  h2 { margin-top: 2.25rem; font-size: 1.15rem; break-after: avoid; }
  h3 { font-size: 1rem; }
  a { color: var(--link); }
  a, span, code { unicode-bidi: isolate; }
  code, pre { font: var(--code); }
  summary { cursor: pointer; }
  .faint { color: var(--faint); font-size: 0.87rem; }
  .badge {
    padding: 0.1em 0.55em; border-radius: 4px; background: var(--tint); color: var(--tone);
    font-size: 0.72rem; font-weight: 700; letter-spacing: 0.04em; text-transform: uppercase; white-space: nowrap;
  }
  @media print {
    :root { color-scheme: light; --page: #fff; font-size: 13px; print-color-adjust: exact; }
    body { max-width: none; padding: 0 1px; }
  }
`;

const POLICY = markup`default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'`;

export const badge = (status: Status): Markup => markup`<span class="badge ${status}">${status}</span>`;

export function htmlPage({ command, title, style, body }: Page): string {
  return markup`<!doctype html>
    <html lang="en">
    <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${POLICY}">
    <meta http-equiv="X-DNS-Prefetch-Control" content="off">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${title} · ${command}</title>
    <style>${STYLE}${style}</style>
    </head>
    <body>
    <header><p class="faint">${command}</p><h1>${title}</h1></header>
    <main>${body}</main>
    </body>
    </html>`.source;
}
