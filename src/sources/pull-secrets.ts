import { attempt } from "../base/diagnostics/error.js";
import { decodeBase64 } from "../base/values/base64.js";
import { dig, digText, isMap, type DataMap } from "../base/values/data.js";
import { parseJson } from "../base/yaml/parse.js";

/** A bundle's folder of `<namespace>/<secret>.json`, whose keys are registries. */
export const PULL_SECRETS = "cluster-resources/image-pull-secrets";

/** The registries that a Secret has credentials for. */
export function registriesIn(object: DataMap): string[] {
  const key = ".dockerconfigjson";
  const text = digText(object, "stringData", key) ?? decodeBase64(digText(object, "data", key) ?? "");
  const credentials = dig(
    attempt(() => parseJson({ name: key, text: text ?? "" })),
    "auths",
  );
  return isMap(credentials) ? Object.keys(credentials) : [];
}
