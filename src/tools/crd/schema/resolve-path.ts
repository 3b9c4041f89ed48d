import { controlOf } from "../../../dialects/go/quote.js";
import { propertyOf, valuesOf, type Schema } from "../../../dialects/openapi/schema.js";
import { FieldPath } from "../field-path.js";

export interface Target {
  readonly path: FieldPath;
  readonly schema: Schema;
}

const STEP = /\.([^.[\]]+)|\['((?:[^'\\]|\\[abfnrtv'\\])*)'\]/y;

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
export function resolveFieldPath(text: string, root: Schema): Target | string {
  let [schema, path] = [root, FieldPath.root];
  for (let at = 0; at < text.length; at = STEP.lastIndex) {
    STEP.lastIndex = at;
    const step = STEP.exec(text);
    if (!step) return complaintAbout(text.slice(at));
    const name = step[1] ?? unescapeKey(step[2]!);
    const next = schemaUnder(schema, name);
    if (!next) return "does not refer to a valid field";
    [schema, path] = [next, schema.properties ? path.child(name) : path.key(name)];
  }
  return { path, schema };
}
