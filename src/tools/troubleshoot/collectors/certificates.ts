// It saves what certificates say of themselves, and none of the data that they were found in.
import { attempt, KwhenError } from "../../../base/diagnostics/error.js";
import { parseCertificates, type Certificate } from "../../../base/values/certificate.js";
import { dig, type DataMap } from "../../../base/values/data.js";
import { writeJson } from "../../../base/values/json.js";
import { Time } from "../../../base/values/time.js";
import { listOf, record, text } from "../../../rules/fields.js";
import type { ClusterApi } from "../../../sources/collectors.js";
import { tolerateSetting } from "../fields.js";
import { textList } from "./decoded.js";
import { defineCollector, pathPart, type CollectorSettings } from "./declaration.js";

const FILE = "certificates/certificates.json";
const NAMED = listOf(record({ name: text, namespaces: textList }, tolerateSetting));
const FIELDS = { secrets: NAMED, configMaps: NAMED };

/** A Secret or a ConfigMap. */
interface Holder {
  readonly noun: "secret" | "configMap";
  readonly resource: string;
  readonly namespace: string;
  readonly name: string;
}

function holdersOf(settings: CollectorSettings<typeof FIELDS>): Holder[] {
  return (["secret", "configMap"] as const).flatMap((noun) =>
    settings[`${noun}s`].flatMap(({ name, namespaces }) =>
      namespaces.map((namespace) => ({ noun, resource: `${noun.toLowerCase()}s`, namespace, name })),
    ),
  );
}

function describe(key: string, { subject, issuer, notBefore, notAfter, dnsNames, isCA }: Certificate): DataMap {
  const now = Time.fromDate(new Date()).nanoseconds;
  return {
    certificate: key,
    subject: subject ? `CN=${subject}` : "",
    subjectAlternativeNames: dnsNames,
    issuer: issuer ? `CN=${issuer}` : "",
    notAfter: String(notAfter),
    notBefore: String(notBefore),
    isValid: notBefore.nanoseconds < now && now < notAfter.nanoseconds,
    isCA,
  };
}

async function entryOf({ noun, resource, namespace, name }: Holder, api: ClusterApi): Promise<DataMap> {
  const source = { [noun]: name, namespace };
  const object = name && (await api.object(`/api/v1/namespaces/${pathPart(namespace)}/${resource}/${pathPart(name)}`));
  if (!object) return { source, errors: [`there is no such ${noun}`] };
  const errors: string[] = [];
  const certificateChain = Object.entries(dig(object, "data") ?? {}).flatMap(([key, value]) => {
    const found = attempt(() => parseCertificates(String(value)));
    if (!(found instanceof KwhenError)) return found.map((certificate) => describe(key, certificate));
    errors.push(`${key}: ${found.message}`);
    return [];
  });
  return { source, ...(errors.length > 0 && { errors }), certificateChain };
}

export const certificates = defineCollector({
  fields: FIELDS,
  saves: () => [FILE],
  rights: (settings) =>
    holdersOf(settings)
      .filter(({ name }) => name !== "")
      .map(({ resource, namespace, name }) => ({
        group: "",
        resource,
        verbs: ["get"],
        namespace,
        names: [name],
      })),
  // They all save one file. In Troubleshoot the last one's replaces the others, whose certificates are never judged.
  files(_, ofKind) {
    const what = "the certificates";
    const fetch = async (api: ClusterApi): Promise<string> => {
      const entries = await Promise.all(ofKind.flatMap(holdersOf).map((holder) => entryOf(holder, api)));
      return `${writeJson(entries, { pretty: true })}\n`;
    };
    return { what, fetch: async () => [{ what, path: FILE, fetch }] };
  },
});
