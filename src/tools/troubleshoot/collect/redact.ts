import { hideSecretsInText } from "../../../base/secrets/secrets-in-text.js";
import { secretKeysOf } from "../../../base/secrets/secrets-in-data.js";
import { HIDDEN } from "../../../base/secrets/secrets.js";
import { isContainer, isMap, setOwn, type DataMap } from "../../../base/values/data.js";
import { LAST_APPLIED, REMOVED_LAST_APPLIED } from "../../../sources/collected-record.js";

/** Copies data without its secrets. Keys stay, so that a rule can still ask whether a Secret has one. */
export class Redactor {
  /** How many values it has hidden, in whole or in part. */
  count = 0;

  copy(value: unknown, isSecret = false): unknown {
    const isSecretKey = isContainer(value) ? secretKeysOf(value) : () => false;
    if (Array.isArray(value)) return value.map((item, at) => this.copy(item, isSecret || isSecretKey(String(at))));
    if (isMap(value)) {
      const map: DataMap = {};
      for (const [key, item] of Object.entries(value)) {
        const savedKey = key.endsWith(LAST_APPLIED) ? key.replace(LAST_APPLIED, REMOVED_LAST_APPLIED) : key;
        setOwn(map, savedKey, this.copy(item, isSecret || isSecretKey(key)));
      }
      return map;
    }
    if (value === null || value === "") return value;
    const saved = isSecret ? HIDDEN : typeof value === "string" ? hideSecretsInText(value) : value;
    if (saved !== value) this.count++;
    return saved;
  }
}
