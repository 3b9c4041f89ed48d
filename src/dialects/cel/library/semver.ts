// Strict SemVer, in the server's words. The language's versions and Sprig's both take more, such as `v1.29`.
import { compareBigInts } from "../../../base/values/number.js";
import { comparePreReleases } from "../../../base/values/pre-release-order.js";
import { capitalize } from "../../../base/values/text.js";
import { fitsUint64 } from "../../go/numbers.js";
import { goQuote } from "../../go/quote.js";
import { fail, Opaque } from "../values.js";
import { ONE_PASS } from "./costs.js";
import { define, ordering, PARSING, taking, type Overload } from "./overload.js";

interface Release {
  readonly numbers: readonly bigint[];
  readonly preRelease: string;
}

type Semver = Opaque<Release>;

const NUMBER_NAMES = ["major", "minor", "patch"];

function numberComplaint(text: string, name: string): string | undefined {
  if (/\D/.test(text)) return `Invalid character(s) found in ${name} number ${goQuote(text)}`;
  if (/^0./.test(text)) return `${capitalize(name)} number must not contain leading zeroes ${goQuote(text)}`;
  const refusal = (fault: string): string => `strconv.ParseUint: parsing ${goQuote(text)}: ${fault}`;
  if (text === "") return refusal("invalid syntax");
  return text.length > 20 || !fitsUint64(BigInt(text)) ? refusal("value out of range") : undefined;
}

function identifierComplaint(text: string, name: "prerelease" | "build meta data"): string | undefined {
  if (text === "") return name === "prerelease" ? "Prerelease is empty" : "Build meta data is empty";
  if (/[^\da-z-]/i.test(text)) return `Invalid character(s) found in ${name} ${goQuote(text)}`;
  if (name !== "prerelease" || /\D/.test(text)) return undefined;
  if (/^0./.test(text)) return `Numeric PreRelease version must not contain leading zeroes ${goQuote(text)}`;
  return numberComplaint(text, name);
}

function readStrictly(text: string): Release | string {
  if (text === "") return "Version string empty";
  const parts = /^([^.]*)\.([^.]*)\.([^+-]*)(?:-([^+]*))?(?:\+(.*))?$/s.exec(text);
  if (!parts) return "No Major.Minor.Patch elements found";
  const [numbers, preRelease, build] = [parts.slice(1, 4), parts[4], parts[5]];
  const complaints = [
    ...numbers.map((number, index) => numberComplaint(number, NUMBER_NAMES[index]!)),
    ...(preRelease?.split(".") ?? []).map((part) => identifierComplaint(part, "prerelease")),
    ...(build?.split(".") ?? []).map((part) => identifierComplaint(part, "build meta data")),
  ];
  return complaints.find(Boolean) ?? { numbers: numbers.map(BigInt), preRelease: preRelease ?? "" };
}

/** Normalizing drops a `v` and leading zeros, and fills in missing numbers. */
function read([text, normalize]: [string, boolean?]): Release | string {
  if (!normalize) return readStrictly(text);
  const [major = "", minor, ...rest] = text.replace(/^v/, "").split(".");
  if (rest.length === 0 && /[+-]/.test(minor ?? major)) {
    return "short version cannot contain PreRelease/Build meta data";
  }
  const tidy = (part: string): string => (part.length > 1 ? part.replace(/^0+/, "").replace(/^(?!\d)/, "0") : part);
  return readStrictly([major, minor ?? "0", rest.length > 0 ? rest.join(".") : "0"].map(tidy).join("."));
}

function toSemver(args: [string, boolean?]): Semver {
  const release = read(args);
  return typeof release === "string"
    ? fail(release)
    : new Opaque(
        "kubernetes.Semver",
        release,
        [release.numbers.join("."), release.preRelease].filter(Boolean).join("-"),
      );
}

function compareReleases({ data: a }: Semver, { data: b }: Semver): number {
  const order = a.numbers.map((number, index) => compareBigInts(number, b.numbers[index]!)).find(Boolean);
  return order ?? comparePreReleases(a.preRelease, b.preRelease);
}

export const SEMVER: readonly Overload[] = taking(PARSING, [
  ...["", ", bool"].flatMap((more) => [
    define(`isSemver(string${more}): bool`, (args: [string, boolean?]) => typeof read(args) !== "string", ONE_PASS),
    define(`semver(string${more}): Semver`, toSemver, ONE_PASS),
  ]),
  ...NUMBER_NAMES.map((name, index) =>
    define(`.${name}(Semver): int`, ([{ data }]: [Semver]) => BigInt.asIntN(64, data.numbers[index]!)),
  ),
  ...ordering("Semver", compareReleases),
]);
