// Fields as Troubleshoot decodes them: it converts nothing, and passes over a key that it does not know.
import { lazy, perObject } from "../../../base/values/memo.js";
import { isNumeric } from "../../../base/values/number.js";
import { parseQuantity } from "../../../base/values/quantity.js";
import { parseTime } from "../../../base/values/time.js";
import { valuesOf, type Schema } from "../../../dialects/openapi/schema.js";
import {
  anyNode,
  flag,
  listOf,
  mapOf,
  optional,
  record,
  scalar,
  text,
  wholeNumber,
  type Field,
  type Fields,
  type ValuesOf,
} from "../../../rules/fields.js";
import { tolerateSetting } from "../fields.js";

export const struct = <Own extends Fields>(fields: Own): Field<ValuesOf<Own> | undefined> =>
  optional(record(fields, tolerateSetting));

export const textList = listOf(text);

/** A scalar that is only checked. */
const checked = (label: string, wanted: string, fits: (value: unknown) => boolean): Field<unknown> =>
  scalar<unknown>(label, wanted, undefined, ({ value }) => (fits(value) ? value : undefined));

export const flagOrText = checked("boolean", "true or false", (value) => ["boolean", "string"].includes(typeof value));

export const time = scalar("time", "a time such as 2025-06-02T09:00:00Z", "", ({ value }) =>
  typeof value === "string" && value.includes("T") && parseTime(value) ? value : undefined,
);

const quantity = checked("quantity", "a quantity such as 500m or 2Gi", (value) =>
  typeof value === "string" ? parseQuantity(value.trim()) !== undefined : isNumeric(value),
);
const numberOrText = checked(
  "text",
  "a whole number or text",
  (value) => typeof value === "string" || Number.isInteger(value),
);

/** A map that is declared only when it is read or walked, and that is undefined if it is not written. */
export function declaredLater(declare: () => Field): Field {
  const field = lazy(declare);
  return {
    label: "map",
    get fields() {
      return field().fields;
    },
    read: (node, reader) => (node.value == null ? undefined : field().read(node, reader)),
  };
}

/** One of Kubernetes' own types. */
export const fieldOfSchema = perObject((schema: Schema): Field => {
  const { type, format, items } = schema;
  const values = valuesOf(schema);
  if (items) return listOf(fieldOfSchema(items));
  if (values) return mapOf(fieldOfSchema(values));
  if (schema["x-kubernetes-int-or-string"]) return format === "quantity" ? quantity : numberOrText;
  if (type === "string") return format === "date-time" ? time : text;
  if (type === "integer") return wholeNumber;
  if (type === "boolean") return flag;
  if (!schema.properties) return anyNode;
  return struct(Object.fromEntries(Object.entries(schema.properties).map(([key, one]) => [key, fieldOfSchema(one)])));
});
