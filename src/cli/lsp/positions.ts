// Between the service's names and offsets, and the protocol's URIs and positions. Both count UTF-16 units.
import { fileURLToPath } from "node:url";
import type { Position, Range as LspRange, TextEdit } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { Range, Replacement } from "../../authoring/service/index.js";

/** Undefined for what is no local file, such as a new editor or the old side of a diff. */
export function pathOf(uri: string): string | undefined {
  try {
    return fileURLToPath(uri);
  } catch {
    return undefined;
  }
}

/** Lint reads a file without its byte order mark, which an editor may send. */
export class Positions {
  readonly uri: string;
  /** Without that mark. */
  readonly text: string;
  private readonly markLength: number;
  private readonly document: TextDocument;

  constructor(uri: string, text: string) {
    this.uri = uri;
    this.markLength = text.startsWith("\ufeff") ? 1 : 0;
    this.text = text.slice(this.markLength);
    this.document = TextDocument.create(uri, "", 0, text);
  }

  offset(position: Position): number {
    return Math.max(0, this.document.offsetAt(position) - this.markLength);
  }

  position(offset: number): Position {
    return this.document.positionAt(offset + this.markLength);
  }

  range({ start, end }: Range): LspRange {
    return { start: this.position(start), end: this.position(end) };
  }

  edit(replacement: Replacement): TextEdit {
    return { range: this.range(replacement), newText: replacement.text };
  }
}
