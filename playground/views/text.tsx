// Text of any origin. It only ever becomes text nodes, with control characters made visible.
import type { VNode } from "preact";
import { shorten } from "../../src/base/diagnostics/wording.js";
import { printable, printableLine } from "../../src/report/terminal.js";

/** A rule may put a whole log in a message, which would take the page seconds to lay out. */
const LONGEST_TEXT = 5000;
const LONGEST_NAME = 300;

export const asText = (text: string): string => printable(shorten(text, LONGEST_TEXT));
export const asName = (text: string): string => printableLine(shorten(text, LONGEST_NAME));

/** One of kwhen's own messages, which have code between backticks. */
export function Prose({ text, class: className }: { readonly text: string; readonly class?: string }): VNode {
  const pieces = asText(text).split(/`([^`\n]+)`/);
  return <p class={className}>{pieces.map((piece, index) => (index % 2 ? <code>{piece}</code> : piece))}</p>;
}

/** Of Markdown it knows paragraphs and code. The rest may come from a CRD, and stays as it is written. */
export function Documentation({ markdown }: { readonly markdown: string }): VNode {
  const blocks = markdown.split(/^```\w*$/m).map((block) => block.trim());
  const paragraphs = (block: string): VNode[] =>
    block.split(/\n\n+/).flatMap((text) => (text ? <Prose text={text} /> : []));
  return <>{blocks.map((block, index) => (index % 2 ? <pre>{asText(block)}</pre> : paragraphs(block)))}</>;
}
