/** "1,000". `toLocaleString` first loads its locale, which takes as long as half of Node's start. */
export function groupDigits(whole: number | string): string {
  return String(whole).replaceAll(/\B(?=(?:\d{3})+$)/g, ",");
}

/** "1 result", "2 results". */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${groupDigits(count)} ${count === 1 ? singular : plural}`;
}

/** "a, b, c and 2 more" */
export function listSome(names: readonly string[], most: number): string {
  return names.slice(0, most).join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");
}

export function shorten(text: string, width = 80): string {
  return text.length > width ? `${text.slice(0, width - 3).toWellFormed()}...` : text;
}

/** A user's text inside a message: quoted, on one line, and short. */
export function quote(text: string): string {
  return JSON.stringify(shorten(text));
}
