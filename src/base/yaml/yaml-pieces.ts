// The YAML library copies its text, and its values take several times the memory that they need. So a large file is read
// a few documents at a time, and a large `List` a few items at a time. A cut is only a guess, which the parser confirms.
import { isMap } from "../values/data.js";
import { matchAt } from "../values/text.js";

/** In characters. A piece ends at the first cut after so many. */
const PIECE_LENGTH = 2 ** 17;

/** Gives the documents of a text. Undefined if it cannot be read apart from the rest of the file. */
export type ParsePiece = (yaml: string) => unknown[] | undefined;

/** The last item of each piece of a list, which is found there only if all before it was closed. */
const LAST_ITEM = "\ufde5";

const BEFORE_DOCUMENT = /\n(?=---\r?\n)/g;
const LIST_START = /items:\r?\n(?=( *)- )/y;
const AFTER_LIST = /\n(?![ #\r\n]|-\s)/g;

/** The start of the line after the next match, or the end of the text. */
function nextCut(text: string, lineBreak: RegExp, from: number): number {
  return (matchAt(lineBreak, text, from)?.index ?? text.length - 1) + 1;
}

function* piecesOf(text: string, lineBreak: RegExp, length: number): Generator<string> {
  for (let start = 0; start < text.length;) yield text.slice(start, (start = nextCut(text, lineBreak, start + length)));
}

/** The items of the last document, without `LAST_ITEM`. */
function closedItems(documents: readonly unknown[] | undefined): unknown[] | undefined {
  const list = documents?.at(-1);
  return isMap(list) && Array.isArray(list.items) && list.items.pop() === LAST_ITEM ? list.items : undefined;
}

/** Only the last of these documents can be a long one. */
function readDocuments(text: string, parse: ParsePiece, length: number): unknown[] | undefined {
  const header = matchAt(LIST_START, text, text.lastIndexOf("\nitems:") + 1);
  if (!header) return parse(text);
  const start = header.index + header[0].length;
  const end = nextCut(text, AFTER_LIST, start);
  if (end - start <= length) return parse(text);

  const dash = `${header[1]}- `;
  const lastItem = `${dash}${LAST_ITEM}\n`;
  // An item is put after the last line, which would give that line a break that it lacks.
  if (text[end - 1] !== "\n") return undefined;
  const documents = parse(text.slice(0, start) + lastItem + text.slice(end));
  const items = closedItems(documents);
  if (items?.length !== 0) return undefined;
  for (const piece of piecesOf(text.slice(start, end), new RegExp(`\\n(?=${dash})`, "g"), length)) {
    const lists = parse(`items:\n${piece}${lastItem}`);
    const some = closedItems(lists);
    if (!some || lists!.length > 1 || Object.keys(lists![0]!).length > 1) return undefined;
    for (const item of some) items.push(item);
  }
  return documents;
}

/** Undefined if the text has to be read whole. */
export function readInPieces(text: string, parse: ParsePiece, length = PIECE_LENGTH): unknown[] | undefined {
  const documents: unknown[] = [];
  for (const piece of piecesOf(text, BEFORE_DOCUMENT, length)) {
    const some = readDocuments(piece, parse, length);
    if (!some) return undefined;
    for (const document of some) documents.push(document);
  }
  return documents;
}
