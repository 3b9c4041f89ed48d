/** A text of this many characters takes the room of one answer. */
const CHARACTERS_PER_ANSWER = 1024;

/**
 * Remembers the latest answers of a pure function of text, so that a loop does not parse the same thing again. There is
 * room for `size` small ones; a long text takes more of it, and so does an answer to which `weigh` gives more than 1.
 */
export function memoize<Result extends object>(
  size: number,
  compute: (text: string) => Result,
  weigh: (answer: Result) => number = () => 1,
): (text: string) => Result {
  const answers = new Map<string, Result>();
  const roomFor = (text: string, answer: Result): number =>
    Math.max(weigh(answer), text.length / CHARACTERS_PER_ANSWER) | 0;
  let taken = 0;
  return (text) => {
    const known = answers.get(text);
    if (known) return known;
    // A slice of a large document would keep all of it alive.
    const copy = structuredClone(text);
    const answer = compute(copy);
    if (roomFor(text, answer) > size) return answer;
    taken += roomFor(text, answer);
    for (const oldest of answers) {
      if (taken <= size) break;
      answers.delete(oldest[0]);
      taken -= roomFor(...oldest);
    }
    answers.set(copy, answer);
    return answer;
  };
}

/** Computes on first use. A computation that throws, as one does whose file is not loaded yet, is tried again. */
export function lazy<Value>(compute: () => Value): () => Value {
  let known: { readonly value: Value } | undefined;
  return () => (known ??= { value: compute() }).value;
}

/** Computes once for each object, for as long as that lives. */
export function perObject<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => known.get(key) ?? known.set(key, compute(key)).get(key)!;
}

export interface Answers<Key, Value> {
  has(key: Key): boolean;
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** `Map.getOrInsertComputed`, which Node 20 lacks. */
export function remembered<Key, Value>(answers: Answers<Key, Value>, key: Key, compute: () => NoInfer<Value>): Value {
  if (!answers.has(key)) answers.set(key, compute());
  return answers.get(key)!;
}
