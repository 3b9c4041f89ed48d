import type { DataMap } from "../../../../base/values/data.js";
import { goInt } from "../../../../dialects/template/index.js";
import { T } from "../../../../eval/types.js";
import type { Collected } from "../../collected.js";
import { BOOLEAN } from "../../shorthands/families.js";
import { shorthand } from "../../shorthands/shorthand.js";
import { hostAnalyzer } from "./host-analyzer.js";

/** Each `Key: value` line of what the package manager printed. */
function detailsOf(text: string): DataMap {
  const pairs = text.split("\n").flatMap((line) => {
    const at = line.indexOf(":");
    const [key, value] = [line.slice(0, at).replaceAll(/[ -]/g, ""), line.slice(at + 1).trim()];
    return at > 0 && /^\p{Lu}/u.test(line) && value ? [[key, value]] : [];
  });
  return Object.fromEntries(pairs);
}

function packageData(saved: Collected, found: Collected): DataMap {
  const [details, error, ExitCode] = [found.text("details"), found.text("error"), found.text("exitCode")];
  const OSVersion = saved.text("osVersion");
  const [major, minor] = OSVersion.split(".").map((part) => goInt(/^\d{1,18}$/.test(part) ? BigInt(part) : 0));
  return {
    OS: saved.text("os"),
    OSVersion,
    OSVersionMajor: major,
    OSVersionMinor: minor ?? goInt(0),
    Name: found.text("name"),
    Error: error,
    ExitCode,
    IsInstalled: !error && ExitCode === "0" && !/not installed|No matching Packages/.test(details),
    ...detailsOf(details),
  };
}

export const systemPackages = hostAnalyzer({
  kind: "systemPackages",
  doc: "Judges each package that the collector asked about. Templates also see each `Key: value` line of its details, such as `.Version`.",
  example: `outcomes:
  - fail: {when: not installed, message: "{{ .Name }} is not installed"}
  - pass: {message: "{{ .Name }} {{ .Version }} is installed"}`,
  title: "System Packages",
  file: "system/{packages}-packages.json",
  rules: {
    names: {
      name: T.documented(T.text, "The package."),
      installed: T.documented(T.boolean, "Whether it is installed."),
      details: T.documented(T.map(), "The `Key: value` lines of its details."),
    },
    shorthand: shorthand("true|false", `(?<value>${BOOLEAN.pattern})`, ({ value }, make) =>
      BOOLEAN.lower(value!, make),
    ),
    template: {
      ...T.map({
        ...Object.fromEntries(["OS", "OSVersion", "Name", "Error", "ExitCode"].map((name) => [name, T.text])),
        OSVersionMajor: T.count,
        OSVersionMinor: T.count,
        IsInstalled: T.boolean,
      }),
      open: true,
    },
  },
  inTroubleshoot: { rendersWhen: true },
  *subjectsIn({ json }) {
    for (const found of json().required().list("packages")) {
      const data = packageData(json(), found);
      const [name, details] = [found.text("name"), detailsOf(found.text("details"))];
      yield {
        facts: { names: { name, installed: data.IsInstalled === true, details } },
        data: () => data,
        about: name,
      };
    }
  },
});
