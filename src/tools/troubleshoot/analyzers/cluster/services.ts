// Databases and other services that a collector tried to reach.
import { nextNumbers } from "../../../../base/values/version.js";
import { T } from "../../../../eval/types.js";
import type { Node } from "../../../../parser/ast.js";
import { bundlePath } from "../../bundle-path.js";
import { defineAnalyzer, type AnalyzerDeclaration } from "../../declaration.js";
import { F } from "../../fields.js";
import { readsOnly, type InTroubleshoot } from "../../in-troubleshoot.js";
import { BOOLEAN, comparison, PADDED_VERSION, padVersion } from "../../shorthands/families.js";
import { either, shorthand } from "../../shorthands/shorthand.js";

/** From that version, for as long as all but its last number stay the same. */
const pessimistic = shorthand(
  "version ~> version",
  String.raw`version\s*~>\s*(?<version>\d+(?:\.\d+)+)`,
  ({ version }, make) => {
    const kept = version!.text.split(".").slice(0, -1).map(Number);
    const against = (operator: string, spelling: string): Node =>
      make.compare(make.name("version"), operator, make.numeral(version!, padVersion(spelling)));
    return make.and(against(">=", version!.text), against("<", nextNumbers(kept).join(".")));
  },
);

const connection = either(
  comparison({ subjects: ["connected"], operand: BOOLEAN }),
  comparison({ subjects: ["version"], operand: PADDED_VERSION }),
);

interface Service {
  readonly kind: string;
  readonly name: string;
  /** A fail outcome with a `when` gains the collected error. */
  readonly addsError: boolean;
  readonly hasPessimistic?: boolean;
  /** How many numbers its versions have at least. */
  readonly versionLength?: number;
  readonly differsIn?: InTroubleshoot["differsIn"];
}

function service(declared: Service): AnalyzerDeclaration {
  const { kind, name, addsError, hasPessimistic, versionLength = 3, differsIn } = declared;
  const forms = hasPessimistic ? ["WORD (?:OP_OR_NE|~>) WORD"] : ["connected EQ_OR_NE WORD", "version GO_OP WORD"];
  return defineAnalyzer({
    kind,
    scope: "cluster",
    doc: `Judges whether the collector could reach ${name}, and its version. In the shorthand, \`x\` is 0 and a short version is padded with zeros, so 14.5 is \`> 14.x\`.`,
    example: `outcomes:
  - fail: {when: connected == false, message: It cannot be reached}
  - warn: {when: version < 5.0.0, message: It is old}
  - pass: {message: It is ready}`,
    fields: { fileName: F.text("Not read.") },
    title: ({ collectorName }) => collectorName || kind,
    reads: ({ collectorName }) => [`${bundlePath(kind, collectorName || kind)}.json`],
    collector: kind,
    rules: {
      names: {
        connected: T.documented(T.boolean, "Whether the collector could connect."),
        version: T.documented(T.version, "The server's version. Testing it is an error if there is none."),
        error: T.documented(T.text, "Why the collector could not connect."),
      },
      shorthand: hasPessimistic ? either(connection, pessimistic) : connection,
      lint: { typical: ["connected or version == null"], versionLength: () => versionLength },
    },
    inTroubleshoot: { ...readsOnly("version < 15.0.0", ...forms), differsIn },
    subjects(_, context) {
      const saved = context.saved().required();
      const [written, error] = [saved.text("version").trim(), saved.text("error")];
      const version = /^v?\d/.test(written) ? padVersion(written) : written;
      return {
        facts: { names: { connected: saved.boolean("isConnected"), version, error } },
        finish(result, { outcome }) {
          const gainsError = addsError && error && outcome.verdict === "fail" && outcome.when;
          return gainsError ? { ...result, message: `${result.message} ${error}` } : result;
        },
      };
    },
  });
}

export const serviceAnalyzers = [
  service({ kind: "postgres", name: "PostgreSQL", addsError: true, versionLength: 2 }),
  service({
    kind: "mysql",
    name: "MySQL",
    addsError: false,
    differsIn: ({ verdict }) => verdict === "warn" && "crashes on a warn outcome here",
  }),
  service({ kind: "mssql", name: "SQL Server", addsError: true, hasPessimistic: true }),
  service({ kind: "redis", name: "Redis", addsError: false }),
  service({ kind: "clickhouse", name: "ClickHouse", addsError: true, hasPessimistic: true }),
  service({ kind: "s3Status", name: "an S3 bucket", addsError: true }),
];
