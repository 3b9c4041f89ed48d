// `${NAME}` and its longer forms, as clusterctl and Flux read them.

export interface Placeholder {
  readonly start: number;
  readonly end: number;
  /** As it is written. `$$`, which gives `$`, counts as one too. */
  readonly text: string;
  /** Empty for `$$`, and for what starts with no name. */
  readonly name: string;
}

/** The text that each name stands for. */
export type PlaceholderValues = Readonly<Record<string, string>>;

export interface PlaceholderOptions {
  /** The text for each `${NAME}` in the files. */
  readonly placeholders?: PlaceholderValues | undefined;
}

const ESCAPE = "$$";

/** The outermost ones, in order. One that is not closed ends with its line. */
export function findPlaceholders(text: string): Placeholder[] {
  const found: Placeholder[] = [];
  const add = (start: number, end: number): void => {
    const written = text.slice(start, end);
    found.push({ start, end, text: written, name: /^\$\{(?:#|\s*)(\w+)/.exec(written)?.[1] ?? "" });
  };
  const [outside, inside] = [/\$[${]/g, /\$[${]|\}|$/gm];
  for (let opening; (opening = outside.exec(text));) {
    let end = outside.lastIndex;
    for (let depth = opening[0] === ESCAPE ? 0 : 1; depth > 0;) {
      inside.lastIndex = end;
      const [sign] = inside.exec(text)!;
      end = inside.lastIndex;
      depth = sign === "" ? 0 : sign === "}" ? depth - 1 : sign === ESCAPE ? depth : depth + 1;
    }
    add(opening.index, (outside.lastIndex = end));
  }
  return found;
}

const reversed = (text: string): string => [...text].reverse().join("");

/** Without the shortest or the longest start that fits a pattern with `*` and `?`. */
function withoutStart(text: string, pattern: string, isLongest: boolean): string {
  const characters = [...text];
  let ends = [0];
  for (const wanted of pattern) {
    const first = ends[0] ?? Infinity;
    ends =
      wanted === "*"
        ? Array.from({ length: characters.length + 1 - first }, (_, index) => first + index)
        : ends.flatMap((end) => (end < characters.length && ["?", characters[end]].includes(wanted) ? end + 1 : []));
  }
  return characters.slice(ends.at(isLongest ? -1 : 0)).join("");
}

function replaced(value: string, where: string, old: string, text: string): string {
  if (where === "#") return value.startsWith(old) ? text + value.slice(old.length) : value;
  if (where === "%") return value.endsWith(old) ? value.slice(0, -old.length) + text : value;
  return where === "/" ? value.replaceAll(old, () => text) : value.replace(old, () => text);
}

/** What may follow a name, and what it makes of the value. Where the two tools differ from bash, there is no form. */
const FORMS: readonly (readonly [RegExp, (value: string, ...parts: string[]) => string])[] = [
  [/^\s*$/, (value) => value],
  [/^\^\^$/, (value) => value.toUpperCase()],
  [/^,,$/, (value) => value.toLowerCase()],
  [/^\^$/, (value) => value.replace(/^./u, (first) => first.toUpperCase())],
  [/^,$/, (value) => value.replace(/^./u, (first) => first.toLowerCase())],
  [/^:(\d+)(?::(\d+))?$/, (value, from, count) => value.slice(Number(from)).slice(0, Number(count ?? Infinity))],
  [/^#(#?)([^$[\\]+)$/, (value, twice, pattern) => withoutStart(value, pattern!, twice !== "")],
  [
    /^%(%?)([^$[\\]+)$/,
    (value, twice, pattern) => reversed(withoutStart(reversed(value), reversed(pattern!), twice !== "")),
  ],
  [/^\/([/#%]?)([^$[\\*?/]+)\/([^$\\]*)$/, (value, where, old, text) => replaced(value, where!, old!, text!)],
];

/** Defaults may hold placeholders, with defaults of their own. */
const DEEPEST_DEFAULT = 20;

/** What a placeholder gives, or else the one in it that has no value or no known form. */
export type Expansion = string | { readonly unset: string } | { readonly unknownForm: string };

export function expand({ text, name }: Placeholder, values: PlaceholderValues, depth = 0): Expansion {
  if (text === ESCAPE) return "$";
  if (!name || !text.endsWith("}") || depth > DEEPEST_DEFAULT) return { unknownForm: text };
  const value = Object.hasOwn(values, name) ? values[name] : undefined;
  const rest = text.slice(text.indexOf(name) + name.length, -1);
  const fallback = /^(?::?=|:-)(.*)$/.exec(rest)?.[1];
  if (text.startsWith("${#")) {
    return rest ? { unknownForm: text } : value === undefined ? { unset: name } : String([...value].length);
  }
  // clusterctl takes an empty default for none.
  if (fallback !== undefined)
    return value || (fallback ? expandAll(fallback, values, depth + 1) : (value ?? { unset: name }));
  const [pattern, apply] = FORMS.find(([form]) => form.test(rest)) ?? [];
  if (!pattern) return { unknownForm: text };
  return value === undefined ? { unset: name } : apply!(value, ...pattern.exec(rest)!.slice(1));
}

function expandAll(text: string, values: PlaceholderValues, depth: number): Expansion {
  let [result, copied] = ["", 0];
  for (const placeholder of findPlaceholders(text)) {
    const expansion = expand(placeholder, values, depth);
    if (typeof expansion !== "string") return expansion;
    result += text.slice(copied, placeholder.start) + expansion;
    copied = placeholder.end;
  }
  return result + text.slice(copied);
}
