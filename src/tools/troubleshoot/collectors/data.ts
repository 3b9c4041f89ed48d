import { text } from "../../../rules/fields.js";
import { segmentsInside } from "../../../sources/tree.js";
import { defineCollector } from "./declaration.js";

/** Under these names, Troubleshoot asks registries about images and does not save `data`. */
const asksRegistries = (name = "", collectorName = ""): boolean =>
  name.includes("image-facts-") || collectorName.includes("image-facts/");

export const data = defineCollector({
  fields: { name: text, data: text },
  saves: ({ name, collectorName }) => [
    asksRegistries(name, collectorName) ? "image-facts/*" : `${name}/${collectorName}`,
  ],
  files({ name, collectorName, data: content }) {
    if (asksRegistries(name, collectorName)) return undefined;
    const path = segmentsInside(`${name}/${collectorName}`).join("/");
    return { what: path, fetch: async () => [{ what: path, path, mayHoldSecrets: true, fetch: async () => content }] };
  },
});
