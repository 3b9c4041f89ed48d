import { fitsInt64 } from "../../dialects/go/numbers.js";
import type { ClusterView } from "./cluster.js";
import type { Csv } from "./csv.js";
import type { Assessment, RequirementStatus } from "./result.js";

const VERSION = /^(\d+)\.(\d+)\.(\d+)(-[0-9A-Za-z.-]*)?(\+[0-9A-Za-z.-]*)?$/;

/** OLM's reading is not the language's: exactly three numbers, of which nothing else counts. */
function parseNumbers(text: string): bigint[] | undefined {
  const [, major, minor, patch, ...suffixes] = VERSION.exec(text) ?? [];
  if (!major || suffixes.some((suffix) => suffix?.slice(1).split(".").includes(""))) return undefined;
  const numbers = [major, minor!, patch!].map(BigInt);
  return numbers.every(fitsInt64) ? numbers : undefined;
}

const withoutV = (text: string): string => text.replace(/^v/, "");

function compareToServer(minimum: string, server: string | undefined): Assessment {
  const status = "PresentNotSatisfied";
  if (server === undefined) return { status, message: "Server version discovery error" };
  const release = withoutV(server).split("-", 1)[0]!;
  const [has, needs] = [parseNumbers(release), parseNumbers(withoutV(minimum))];
  if (!has) return { status, message: "Server version parsing error" };
  if (!needs) {
    return { status, message: "CSV version parsing error", hint: "`minKubeVersion` is three numbers, such as 1.25.0" };
  }
  const deciding = needs.findIndex((number, at) => number !== has[at]);
  if (deciding >= 0 && needs[deciding]! > has[deciding]!) {
    const message = `CSV version requirement not met: minKubeVersion (${minimum}) > server version (${release})`;
    return { status, message };
  }
  return { status: "Present", message: `CSV minKubeVersion (${minimum}) less than server version (${server})` };
}

export function checkMinKubeVersion({ metadata, spec }: Csv, cluster: ClusterView): RequirementStatus[] {
  if (!spec.minKubeVersion) return [];
  const subject = { group: "operators.coreos.com", version: "v1alpha1", kind: "ClusterServiceVersion" };
  return [{ ...subject, name: metadata.name, ...compareToServer(spec.minKubeVersion, cluster.serverVersion()) }];
}
