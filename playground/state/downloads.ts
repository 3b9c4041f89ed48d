import type { TextFile } from "../protocol.js";
import { STOPPED } from "./connection.js";
import { ask } from "./data.js";
import { notice, refuse } from "./notice.js";
import { draft } from "./rules.js";

/** Long enough for a browser to have taken the file. */
const KEPT_MS = 60_000;

function download({ name, text }: TextFile): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

/** Several files become the documents of one, which every command takes. */
export function downloadRules(): void {
  const { files } = draft.peek();
  const text = files.map((file) => (file.text.endsWith("\n") ? file.text : `${file.text}\n`)).join("---\n");
  // A link chooses its files' names, and must not choose the type of a download.
  const isNamed = files.length === 1 && /^[\w.-]+\.(?:ya?ml|json|tmpl)$/.test(files[0]!.name);
  download({ name: isNamed ? files[0]!.name : "rules.yaml", text });
}

export async function downloadReport(): Promise<void> {
  const making = (notice.value = {
    text: "Making the report. On a large bundle, explaining every result takes a while.",
  });
  const { value, problem } = await ask("reports", draft.peek());
  if (notice.peek() === making) notice.value = undefined;
  if (value) value.forEach(download);
  else if (problem !== STOPPED) refuse(`There is no report: ${problem.message}`);
}
