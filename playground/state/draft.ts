// A set of rules as it is stored or shared, and the check of one that comes from outside.
import type { Rules, TextFile } from "../protocol.js";

export interface SharedRules extends Rules {
  /** The example whose data they run on. The user's own data is never named. */
  readonly example?: string | undefined;
}

export interface Draft extends SharedRules {
  readonly id: string;
  readonly title: string;
  /** In milliseconds since 1970. Absent until the user changes them. */
  readonly editedAt?: number | undefined;
}

export const MOST_FILES = 100;
/** Characters in all the files that one link or one choice of files may bring. */
export const LARGEST_RULES = 2 ** 21;
const LONGEST_NAME = 255;

const fieldsOf = (value: unknown): Record<string, unknown> => Object(value) as Record<string, unknown>;
const isName = (value: unknown): value is string => typeof value === "string" && value.length <= LONGEST_NAME;

/** The editor has one kind of line break, and positions must agree with it. */
export const ruleFile = (name: string, text: string): TextFile => ({ name, text: text.replaceAll(/\r\n?/g, "\n") });

/** Takes only the known fields. Undefined if it is not a set of rules. */
export function toSharedRules(value: unknown): SharedRules | undefined {
  const { files: given, namespace, example } = fieldsOf(value);
  if (!Array.isArray(given) || given.length === 0 || given.length > MOST_FILES) return undefined;
  const files = given.map(fieldsOf).flatMap(({ name, text }) => {
    return isName(name) && name && typeof text === "string" ? ruleFile(name, text) : [];
  });
  if (new Set(files.map(({ name }) => name)).size < given.length) return undefined;
  return { files, namespace: isName(namespace) ? namespace : "", example: isName(example) ? example : undefined };
}

export function toDraft(value: unknown): Draft | undefined {
  const rules = toSharedRules(value);
  const { id, title, editedAt } = fieldsOf(value);
  if (!rules || !isName(id) || typeof title !== "string") return undefined;
  return { ...rules, id, title, editedAt: typeof editedAt === "number" ? editedAt : undefined };
}

/** `crypto.randomUUID` is missing where a page is served without TLS. */
export const newDraft = (title: string, rules: SharedRules): Draft => ({
  ...rules,
  title,
  id: crypto.getRandomValues(new Uint32Array(2)).join("-"),
});
