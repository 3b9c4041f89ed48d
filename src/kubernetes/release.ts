// The release of Kubernetes whose API server a check stands for.
import { KwhenError } from "../base/diagnostics/error.js";
import { DEFAULT_LIMITS } from "../base/diagnostics/limits.js";
import { quote } from "../base/diagnostics/wording.js";
import { digText } from "../base/values/data.js";
import { parseVersion } from "../base/values/version.js";
import { isBlank } from "../base/yaml/objects.js";
import { parseJson } from "../base/yaml/parse.js";
import { SERVER_VERSION_FILE, type Documents } from "../eval/documents.js";

export interface Release {
  /** 33 for 1.33. It is always one that kwhen knows. */
  readonly minor: number;
  /** The version that was asked for, if kwhen does not know it and this release is only the nearest. */
  readonly inPlaceOf?: string;
}

const OLDEST_RELEASE: Release = { minor: 31 };
export const NEWEST_RELEASE: Release = { minor: 34 };

export const releaseName = ({ minor }: Release): string => `1.${minor}`;

function nearestRelease(version: string): Release | undefined {
  const [major, minor] = parseVersion(version)?.numbers ?? [];
  if (major !== 1 || minor === undefined) return undefined;
  const known = Math.min(Math.max(minor, OLDEST_RELEASE.minor), NEWEST_RELEASE.minor);
  return known === minor ? { minor } : { minor: known, inPlaceOf: releaseName({ minor }) };
}

/** The one that is asked for, or else the source's, or else the newest. */
export function chooseRelease(asked: string | undefined, documents?: Documents): Release {
  const file = asked === undefined ? documents?.file(SERVER_VERSION_FILE) : undefined;
  const version =
    asked ?? (file && !isBlank(file) ? digText(parseJson(file, DEFAULT_LIMITS), "info", "gitVersion") : undefined);
  const release = version === undefined ? NEWEST_RELEASE : nearestRelease(version);
  if (release) return release;
  const message = `${quote(version!)}${file ? `, in ${file.name},` : ""} is not a version of Kubernetes`;
  throw new KwhenError("usage", message, {
    hint: `give --kubernetes-version one such as ${releaseName(NEWEST_RELEASE)}`,
  });
}
