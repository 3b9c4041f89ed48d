import { orderHolds } from "../../../../base/values/comparison.js";
import { floatDigits } from "../../../../dialects/go/float-digits.js";
import { T } from "../../../../eval/types.js";
import { toComparison } from "../../../../parser/operators.js";
import { bundlePath } from "../../bundle-path.js";
import type { Collected } from "../../collected.js";
import { defineAnalyzer } from "../../declaration.js";
import { F } from "../../fields.js";
import { readsOnly } from "../../in-troubleshoot.js";
import { bareWord, comparison, word } from "../../shorthands/families.js";
import { either, shorthand } from "../../shorthands/shorthand.js";
import { CEPH } from "../products.js";

/** Healthier is greater. */
const HEALTHS = ["HEALTH_ERR", "HEALTH_WARN", "HEALTH_OK"];
const CEPH_HELP = "https://rook.io/docs/rook/v1.4/ceph-common-issues.html";

const healthOrder = shorthand(
  "OP STATUS",
  String.raw`(?<operator>[<>]=?)\s*(?<health>${HEALTHS.join("|")})`,
  ({ operator, health }, make) => {
    const holds = (rank: number): boolean =>
      orderHolds(toComparison(operator!.text), rank - HEALTHS.indexOf(health!.text));
    // A status that is none of the three is below them all, so "below" is said as "not above".
    const isBelow = holds(-1);
    const listed = HEALTHS.filter((_, rank) => holds(rank) !== isBelow).map((one) => make.text(one));
    return make.isIn(make.name("status"), make.list(listed), isBelow);
  },
);

function cephDetails(saved: Collected): string[] {
  const osds = saved.get("osdmap", "osdmap");
  const total = saved.number("pgmap", "bytes_total");
  return [
    osds.number("num_osds") > 0 ? `${osds.number("num_up_osds")}/${osds.number("num_osds")} OSDs up` : "",
    osds.boolean("full") ? "OSD disk is full" : osds.boolean("nearfull") ? "OSD disk is nearly full" : "",
    total > 0 ? `PG storage usage is ${floatDigits((100 * saved.number("pgmap", "bytes_used")) / total, "f", 1)}%` : "",
    ...saved.entries("health", "checks").map(([name, check]) => `${name}: ${check.text("summary", "message")}`),
  ];
}

export const cephStatus = defineAnalyzer({
  kind: "cephStatus",
  scope: "cluster",
  doc: "Judges Ceph's health, where `HEALTH_ERR < HEALTH_WARN < HEALTH_OK`. Warn and fail messages gain lines of detail.",
  example: `outcomes:
  - fail: {when: "< HEALTH_OK", message: Ceph needs attention}
  - pass: {message: Ceph is well}`,
  fields: { namespace: F.text("The namespace that the collector looked in.") },
  title: "Ceph Status",
  reads: ({ collectorName, namespace }) => [
    bundlePath(collectorName, namespace === "rook-ceph" ? "" : namespace, "ceph/status.json"),
  ],
  collector: "ceph",
  product: CEPH,
  rules: {
    names: { status: T.documented(T.word(HEALTHS), "`health.status`.") },
    subject: "status",
    shorthand: either(healthOrder, comparison({ implicit: "status", operand: word() }), bareWord("status")),
    implied: { pass: "status == 'HEALTH_OK'", warn: "status == 'HEALTH_WARN'", fail: "status == 'HEALTH_ERR'" },
    defaultOutcomes: [
      { verdict: "pass", message: "Ceph is healthy" },
      { verdict: "warn", message: "Ceph status is HEALTH_WARN", uri: CEPH_HELP },
      { verdict: "fail", message: "Ceph status is HEALTH_ERR", uri: CEPH_HELP },
    ],
  },
  inTroubleshoot: readsOnly("< HEALTH_OK", String.raw`(?:OP )?\w+`),
  subjects(_, context) {
    if (!context.fileIfThere(context.savedPath)) return [];
    const saved = context.saved();
    return {
      facts: { names: { status: saved.required("health", "status").text() } },
      finish(result) {
        const lines = result.status === "pass" ? [] : cephDetails(saved);
        return { ...result, message: [result.message, ...lines].filter(Boolean).join("\n") };
      },
    };
  },
});
