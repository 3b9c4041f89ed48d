import { Version } from "../../../../base/values/version.js";
import { T } from "../../../../eval/types.js";
import type { Node } from "../../../../parser/ast.js";
import { readsOnly } from "../../in-troubleshoot.js";
import type { Advice } from "../../lint-notes.js";
import { OPERATOR, padVersion } from "../../shorthands/families.js";
import type { NodeMaker, Piece } from "../../shorthands/nodes.js";
import { matcher, shorthand, splitPiece, type Pieces, type Shorthand } from "../../shorthands/shorthand.js";
import { hostAnalyzer } from "./host-analyzer.js";

/** `22.04` is 22.4.0 and `5.15.0-119-generic` is 5.15.0. */
const firstThreeNumbers = (text: string): string => padVersion(/^\d+(?:\.\d+){0,2}/.exec(text)![0]);

/**
 * As in Troubleshoot, only three numbers count and nothing is a pre-release. The suffix stays, for a rule that spells
 * one. Text that starts with no number fails when tested.
 */
function collectedVersion(text: string): Version | string {
  const [, numbers, suffix] = /^(\d+(?:\.\d+)*)(.*)/.exec(text) ?? [];
  return numbers ? new Version(text, numbers.split(".", 3).map(Number), "", suffix) : text;
}

/** The shorthand takes a `when` that looks like the language, in which the suffix would count. */
function droppedSuffix(when: string): Advice | undefined {
  const [, operator, version] = /([<>=]=?)\s*(\d+(?:\.\d+)+[-+][\w.+-]+)/.exec(when) ?? [];
  if (!version) return undefined;
  const name = /kernel/.test(when) ? "kernelVersion" : "version";
  return {
    message: `the suffix of \`${version}\` is dropped here, so every build of ${firstThreeNumbers(version)} is equal to it`,
    hint: `to compare builds, write \`${name} ${operator} '${version}'\``,
  };
}

const matchTerm = matcher(String.raw`(?<operator>${OPERATOR})\s*(?<version>\d[\w.+~-]*)`);

/** The name whose version is compared, and the test of whether the subject is about this host. */
function readSubject(subject: Piece, make: NodeMaker): [name: string, applies?: Node] {
  if (subject.text === "kernelVersion") return ["kernelVersion"];
  const release = /^(.+-.+)-kernel$/.exec(subject.text)?.[1];
  if (release) return ["kernelVersion", make.compare(make.name("release"), "==", make.text(subject, release))];
  return ["version", make.anyIs(make.name("names"), "==", make.text(subject))];
}

const platformTest: Shorthand = {
  ...shorthand(
    "platform|family|kernelVersion|platform-version-kernel OP version, and more OP version after && or ||",
    String.raw`(?<subject>[A-Za-z][\w.-]*)\s*(?<terms>[<>=!].*)`,
    ({ subject, terms }, make) => {
      // No platform is called so, and taking it for one would make the language's `version >= 22.04` quietly false.
      if (subject!.text === "version") return undefined;
      const [name, applies] = readSubject(subject!, make);
      const alternatives = splitPiece(terms!, "||").map((all) => splitPiece(all, "&&").map(matchTerm));
      if (alternatives.flat().includes(undefined)) return undefined;
      const lower = ({ operator, version }: Pieces = {}): Node =>
        make.compare(make.name(name), operator!, make.numeral(version!, firstThreeNumbers(version!.text)));
      const test = make.or(...alternatives.map((all) => make.and(...all.map(lower))));
      return applies ? make.and(applies, test) : test;
    },
  ),
  hasLogic: true,
};

/** What the collector writes as a platform or a family. It never writes `ol`, `amzn` or `amazonlinux`. */
const PLATFORMS = `rhel redhat centos oracle rocky almalinux amazon scientific cloudlinux enterpriseenterprise xenserver
  ibm_powerkvm debian ubuntu linuxmint raspbian suse sles sled opensuse opensuse-leap opensuse-tumbleweed caasp fedora arch
  alpine gentoo coreos flatcar slackware exherbo solus neokylin anolis azurelinux mariner photon bottlerocket talos nixos
  cos rhcos sl-micro sle-micro opensuse-microos kylin openeuler manjaro pop kali darwin windows`.split(/\s+/);

/** How many numbers the collected version has, where that is known: 8.10, 7.9.2009 or 2023.5.20240708. */
function versionLength(when: string, major: number): number {
  const subject = /[\w.-]+/.exec(when)?.[0] ?? "";
  if (subject === "centos") return major <= 8 ? 3 : 1;
  if (subject === "amazon") return major >= 2023 ? 3 : 1;
  if (subject === "kernelVersion" || subject.endsWith("-kernel")) return 3;
  return ["rhel", "redhat", "oracle", "rocky", "almalinux", "debian", "ubuntu", "sles"].includes(subject) ? 2 : 1;
}

export const hostOS = hostAnalyzer({
  kind: "hostOS",
  doc: "Judges the operating system and its kernel. In the shorthand, a subject that is not this host's platform or family makes the condition false, a suffix is dropped, and versions are padded with zeros: `rhel = 8` is false on 8.10. In `kernelVersion >= '5.15.0-100'`, which is no shorthand, the suffix counts.",
  example: `outcomes:
  - pass: {when: ubuntu >= 22.04, message: Ubuntu is supported}
  - pass: {when: family == 'rhel' and version 8 - 9, message: Enterprise Linux is supported}
  - warn: {message: This system was not tested}`,
  title: "Host OS Info",
  file: "system/hostos_info.json",
  rules: {
    names: {
      platform: T.documented(T.word(PLATFORMS), "Such as `ubuntu`, `redhat`, `oracle` or `amazon`."),
      family: T.documented(T.text, "Such as `debian`, `rhel` or `suse`."),
      names: T.documented(T.list(T.word(PLATFORMS)), "The platform and the family."),
      version: T.documented(T.version, "The platform's version: its first three numbers, and its suffix."),
      release: T.documented(T.text, "The platform and its version as collected, such as `ubuntu-22.04`."),
      kernelVersion: T.documented(T.version, "The kernel's version: its first three numbers, and its suffix."),
    },
    shorthand: platformTest,
    lint: { versionLength, trapIn: droppedSuffix, typical: ["platform != 'rhel'"] },
  },
  inTroubleshoot: {
    ...readsOnly("rhel >= 8 && < 9", String.raw`WORD GO_OP WORD(?: (?:&&|\|\|) GO_OP WORD)*`),
    differsIn: ({ when }) =>
      /^[^\s-]+(?:-[^\s-]+){2,}-kernel/.test(when) && "never matches a platform with a hyphen in its name",
  },
  facts(saved) {
    const [platform, family] = [saved.required().text("platform"), saved.text("platformFamily")];
    const release = `${platform}-${saved.text("platformVersion")}`;
    const [version, kernelVersion] = ["platformVersion", "kernelVersion"].map((key) =>
      collectedVersion(saved.text(key)),
    );
    return { names: { platform, family, names: [platform, family], release, version, kernelVersion } };
  },
});
