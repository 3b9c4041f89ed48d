import type { YamlNode } from "../../../../base/yaml/node.js";
import { decodeOrEmpty } from "./plain-functions.js";

const TEXT_FIELDS = `appSlug channelID channelName customerEmail customerName licenseID licenseType
  replicatedProxyDomain`.split(/\s+/);

const FLAGS = `isAirgapSupported isDisasterRecoverySupported isEmbeddedClusterDownloadEnabled
  isEmbeddedClusterMultiNodeEnabled isGeoaxisSupported isGitOpsSupported isIdentityServiceSupported isSemverRequired
  isSnapshotSupported isSupportBundleUploadSupported`.split(/\s+/);

const OTHER_NAMES = new Map([
  ["licenseId", "licenseID"],
  ["IsDisasterRecoverySupported", "isDisasterRecoverySupported"],
]);

/** What `LicenseFieldValue` gives, from a License's `spec`. */
export function licenseField(spec: YamlNode, written: string): string {
  const name = OTHER_NAMES.get(written) ?? written;
  const field = spec.get(name);
  if (FLAGS.includes(name)) return String(field.value === true);
  if (TEXT_FIELDS.includes(name)) return field.spelling;
  if (name === "endpoint") return field.spelling || "https://replicated.app";
  if (name === "licenseSequence") return field.spelling || "0";
  if (name === "signature") return decodeOrEmpty(field.spelling);
  return String(spec.get("entitlements", name, "value").value ?? "");
}
