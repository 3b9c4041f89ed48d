// The in-cluster `certificates` and the host's `certificatesCollection`.
import { parseTime } from "../../../base/values/time.js";
import { T } from "../../../eval/types.js";
import type { Collected } from "../collected.js";
import { defineAnalyzer } from "../declaration.js";
import { readsOnly } from "../in-troubleshoot.js";
import type { Rules } from "../outcome-rules.js";
import { worstOf } from "../selection.js";
import { shorthand } from "../shorthands/shorthand.js";
import { unchecked, type Report, type Subject } from "../subjects.js";
import { hostAnalyzer, NO_RESULTS } from "./host/host-analyzer.js";

const EXPIRY = String.raw`notAfter\s*<\s*Today\s*\+\s*(?<days>\d+)\s*days`;
const NANOSECONDS_A_DAY = 86_400e9;

const EXAMPLE = `outcomes:
  - fail: {message: has expired}
  - warn: {when: notAfter < Today + 30 days, message: expires}
  - pass: {message: is valid}`;

const RULES: Rules = {
  names: {
    valid: T.documented(T.boolean, "Whether the collector found it valid."),
    daysLeft: T.documented(T.number, "Days from now, and not from when it was collected, until it expires."),
  },
  subject: T.documented(T.map(), "The certificate, as the collector saved it."),
  shorthand: shorthand("notAfter < Today + n days", EXPIRY, ({ days }, make) =>
    make.and(make.name("valid"), make.compare(make.name("daysLeft"), "<", make.numeral(days!))),
  ),
  implied: { pass: "valid", warn: "false", fail: "not valid" },
  ignoresWhen: ["pass", "fail"],
  select: {
    doc: "Of the outcomes that hold for a certificate, those with the worst verdict are results. Only a warn outcome's `when` is read.",
    pick: (outcomes, holds) => worstOf(outcomes.filter(holds)),
  },
};

function certificateSubject(certificate: Collected, word: (message: string) => Partial<Report>): Subject {
  const notAfter = parseTime(certificate.text("notAfter") || "0001-01-01T00:00:00Z");
  if (!notAfter) throw certificate.get("notAfter").damaged("is not a time");
  const daysLeft = (Number(notAfter.nanoseconds) - Date.now() * 1e6) / NANOSECONDS_A_DAY;
  return {
    facts: { value: certificate.value, names: { valid: certificate.boolean("isValid"), daysLeft } },
    finish(result, { outcome }) {
      const days = outcome.verdict === "warn" && new RegExp(EXPIRY).exec(outcome.when)?.groups?.days;
      return { ...result, ...word(days ? `${result.message} in ${Number(days)} days` : result.message) };
    },
    isQuiet: true,
  };
}

function describeHolder(source: Collected): string {
  const kind = ["secret", "configMap"].find((key) => source.text(key));
  return kind
    ? `obtained from ${source.text(kind)} ${kind.toLowerCase()} within ${source.text("namespace")} namespace`
    : "";
}

const inTroubleshoot = readsOnly("notAfter < Today + 30 days", String.raw`notAfter < Today \+ \d+ days`);

export const certificates = defineAnalyzer({
  kind: "certificates",
  inTroubleshoot,
  scope: "cluster",
  doc: "Judges each certificate that the collector found in Secrets and ConfigMaps.",
  example: EXAMPLE,
  title: "Certificates Verification",
  reads: () => ["certificates/certificates.json"],
  collector: "certificates",
  rules: RULES,
  *subjects(_, context) {
    for (const entry of context.saved().list()) {
      const [chain, place] = [entry.list("certificateChain"), describeHolder(entry.get("source"))];
      if (chain.length === 0) yield unchecked(`no certificate was ${place || "collected"}`);
      for (const certificate of chain) {
        const name = certificate.text("certificate");
        yield certificateSubject(certificate, (message) => ({
          message: `${name} ${message}, ${place}`,
          uri: undefined,
        }));
      }
    }
  },
});

export const certificatesCollection = hostAnalyzer({
  kind: "certificatesCollection",
  inTroubleshoot,
  doc: "Judges each certificate in the files that the collector read. A file that is missing fails, whatever the outcomes.",
  example: EXAMPLE,
  title: "Host Certificates Collection",
  file: "certificatesCollection/{certificatesCollection}.json",
  isLocalOnly: true,
  rules: RULES,
  *subjectsIn({ json }) {
    for (const entry of json().list()) {
      const place = entry.text("certificatePath") && `obtained from ${entry.text("certificatePath")}`;
      const isMissing = entry.text("message") === "cert-missing";
      if (isMissing) yield { status: "fail", message: `Certificate is missing, cannot be ${place}` };
      const chain = isMissing ? [] : entry.list("certificateChain");
      if (!isMissing && chain.length === 0) yield unchecked(`no certificate was ${place || "collected"}`);
      for (const certificate of chain) {
        yield certificateSubject(certificate, (message) => ({ message: `${message}, ${place}` }));
      }
    }
    return NO_RESULTS;
  },
});
