// What Kubernetes does with a map's keys and the YAML library does not, done as the library reads each key.
import type { State } from "js-yaml";
import { isContainer } from "../values/data.js";
import { skip } from "../values/text.js";
import { refusal, type Refusal } from "./spellings.js";
import { MERGE_KEY, NOTHING } from "./stand-ins.js";

export const MERGE_TAG = "tag:yaml.org,2002:merge";

const COLON = /[ \t]*:\s|(?<=["'])[ \t]*:/y;

const NO_JSON_KEY: Refusal = refusal(
  "a key that is null or a list has no JSON form, so Kubernetes cannot take it",
  "put quotes around the key",
);

const repeated = (key: string): Refusal =>
  refusal(
    `this document has \`${key}\` twice, so a part of it would be lost`,
    "if these are two documents, as `cat` joins them, put a line of `---` between them",
  );

export class KeyCheck {
  private readonly text: string;
  private readonly isFile: boolean;
  private readonly refuse: (refusal: Refusal, at: number) => void;
  /** If so, keys may get stand-ins. */
  readonly mayMerge: boolean;
  /** Of `apiVersion` and `kind`, those that the document has had. */
  private readonly typeKeys = new Set<string>();
  private depth = 0;
  private start = 0;

  constructor(text: string, isFile: boolean, refuse: (refusal: Refusal, at: number) => void) {
    this.text = text;
    this.isFile = isFile;
    this.refuse = refuse;
    this.mayMerge = text.includes("<<") && /<<[ \t]*:/.test(text);
  }

  open({ position }: State): void {
    this.depth++;
    this.start = position;
  }

  close(state: State & { tag?: string | null }): void {
    const { result: key, position } = state;
    if (--this.depth === 0) this.typeKeys.clear();
    if (key === null || Array.isArray(key)) {
      if (this.endsKey(position)) this.refuse(NO_JSON_KEY, this.start);
    } else if (this.depth === 1 && this.isFile && (key === "apiVersion" || key === "kind")) {
      if (this.endsKey(position)) this.addTypeKey(key);
    } else if (this.mayMerge && !isContainer(key) && this.endsKey(position)) {
      if (state.tag === MERGE_TAG) [state.result, state.tag] = [MERGE_KEY + this.start, null];
      // An object would list a whole number before its other keys.
      else if (/^\d+$/.test(String(key))) state.result = NOTHING + key;
    }
  }

  private endsKey(position: number): boolean {
    return skip(COLON, this.text, position) > position;
  }

  private addTypeKey(key: string): void {
    if (this.typeKeys.has(key)) {
      this.refuse(repeated(key), this.start);
      this.typeKeys.clear();
    }
    this.typeKeys.add(key);
  }
}
