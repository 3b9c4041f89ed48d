import { controlOf } from "../../../dialects/go/quote.js";
import { propertyOf, valuesOf, type Schema } from "../../../dialects/openapi/schema.js";
import { FieldPath } from "../field-path.js";

export interface ResolvedField {
  readonly path: FieldPath;
  readonly schema: Schema;
}

const SEGMENT = /\.([^.[\]]+)|\['((?:[^'\\]|\\[abfnrtv'\\])*)'\]/y;

function unescapeKey(key: string): string {
  return key.replaceAll(/\\(.)/g, (_, letter) => controlOf(letter) ?? letter);
}

function complaintAbout(rest: string): string {
  return rest === "." ? "unexpected end of JSON path" : `expected [ or . but got: ${rest.split(/(?!^)[.[\]]/)[0]}`;
}

function schemaUnder(schema: Schema, name: string): Schema | undefined {
  if (schema.properties) return propertyOf(schema, name);
  return schema.additionalProperties === true ? {} : valuesOf(schema);
}

/** Follows `.a.b` or `.a['x.y']` down a schema, to a field or a map's value. Text is the reason why it cannot. */
export function resolveFieldPath(text: string, root: Schema): ResolvedField | string {
  let [schema, path] = [root, FieldPath.root];
  for (let at = 0; at < text.length; at = SEGMENT.lastIndex) {
    SEGMENT.lastIndex = at;
    const segment = SEGMENT.exec(text);
    if (!segment) return complaintAbout(text.slice(at));
    const name = segment[1] ?? unescapeKey(segment[2]!);
    const next = schemaUnder(schema, name);
    if (!next) return "does not refer to a valid field";
    [schema, path] = [next, schema.properties ? path.child(name) : path.key(name)];
  }
  return { path, schema };
}
