// What the server refuses in any request, whatever its kind.
import type { DataMap } from "../../base/values/data.js";
import { Scalar } from "../../base/values/scalar.js";
import { isLongerInUtf8 } from "../../base/values/text.js";
import type { YamlNode } from "../../base/yaml/node.js";
import { REQUEST_BYTES } from "../../dialects/cel/schema-types.js";
import { goQuote } from "../../dialects/go/quote.js";
import type { Fault, Faults, Reason } from "./faults.js";
import { dottedPath, FieldPath } from "./field-path.js";

const DECODING: readonly Reason[] = ["UnknownField", "BadRequest", "NotFound"];

/** No UTF-16 unit takes more than `\u0000` does, and no number more than `-1.2345678901234567e-100` and a comma. */
const [MOST_PER_UNIT, MOST_PER_VALUE] = [6, 32];

const mostBytesOfText = ({ length }: string): number => MOST_PER_UNIT * length + '"",'.length;

/** Quicker than writing it, and builds nothing. */
function mostJsonBytes(value: unknown): number {
  if (typeof value === "string") return mostBytesOfText(value);
  if (typeof value !== "object" || value === null) return MOST_PER_VALUE;
  if (value instanceof Scalar) return Infinity;
  let most = "{},".length;
  if (Array.isArray(value)) for (const item of value) most += mostJsonBytes(item);
  else for (const key in value) most += mostBytesOfText(key) + mostJsonBytes((value as DataMap)[key]);
  return most;
}

const isTooLarge = (value: unknown): boolean =>
  mostJsonBytes(value) > REQUEST_BYTES && isLongerInUtf8(JSON.stringify(value), REQUEST_BYTES);

/** The server stops at a request that is too large, and then at a key that is written twice, before any other check. */
export function asRequest<Given extends Faults>(faults: Given, node: YamlNode): Given {
  if (isTooLarge(node.value)) {
    const message = `Request entity too large: limit is ${REQUEST_BYTES}`;
    return { ...faults, errors: [{ path: FieldPath.root, reason: "RequestEntityTooLarge", message }] };
  }
  const duplicates = node.duplicateKeys().map((twice): Fault => {
    const path = dottedPath(twice.path.slice(node.path.length));
    const hint = "kubectl would silently keep the last one";
    return { path, reason: "DuplicateField", message: `duplicate field ${goQuote(path.field)}`, hint };
  });
  if (duplicates.length === 0) return faults;
  return { ...faults, errors: [...duplicates, ...faults.errors.filter(({ reason }) => DECODING.includes(reason))] };
}
