import { KwhenError } from "./error.js";
import type { Source } from "./source.js";

export function notUtf8({ name }: Source, code: string): KwhenError {
  return new KwhenError(code, `${name} is not UTF-8 text: it is UTF-16, or no text at all`, {
    hint: "save it as UTF-8; in PowerShell, use `| Out-File -Encoding utf8` in place of `>`",
  });
}

/** For text whose parser would not show the cause. Read as UTF-8, the mark of UTF-16 is two bad bytes. */
export function refuseUtf16<Given extends Source | undefined>(source: Given): Given {
  if (source && /^\ufffd\ufffd[^]?\0/.test(source.text)) throw notUtf8(source, "file");
  return source;
}
