import { comparisonRange, type Build } from "../../../base/values/range.js";
import { LOWEST_PRE_RELEASE, nextNumbers, Version, type VersionPoint } from "../../../base/values/version.js";
import { witness, type SubjectUse, type Witness } from "./witness.js";

function version(numbers: readonly number[], preRelease = ""): Version {
  return new Version(`${numbers.join(".")}${preRelease && `-${preRelease}`}`, numbers, preRelease);
}

const padded = (numbers: readonly number[], length: number): number[] =>
  Array.from({ length }, (_, index) => numbers[index] ?? 0);

/** A release a little below: 1.25.0 for 1.26.0. */
function before(numbers: readonly number[]): number[][] {
  const last = numbers.findLastIndex((part) => part > 0);
  return last < 0 ? [] : [numbers.with(last, numbers[last]! - 1)];
}

/** Builds of the bound's release that follow its suffix up to some part, and there end, or go just below or above it. */
function buildWitnesses({ spelling, suffix, parts }: Build): Witness[] {
  return parts.flatMap(({ start, stem, number }, index) => {
    const head = spelling.slice(0, start - suffix.length) + stem;
    const ends = number < 0n ? [""] : [number, number + 1n, number - 1n].filter((end) => end >= 0n);
    return ends.map((end) => witness(Version.installed(head + end), index === parts.length - 1));
  });
}

export function versionWitnesses({ literals, ranges }: SubjectUse): Witness[] {
  const all = [...ranges, ...literals.flatMap(({ version }) => (version ? comparisonRange("==", version) : []))];
  const cuts = all.flatMap((range) => range.cuts);
  const builds = all.flatMap((range) => range.builds?.bounds ?? []);
  const written = [...cuts.map(({ point }) => point), ...builds];
  const points = [...new Map(written.map((point) => [`${point.numbers} ${point.preRelease}`, point])).values()];
  const length = points.reduce((longest, { numbers }) => Math.max(longest, numbers.length), 3);

  const releases = points.map(({ numbers }) => padded(numbers, length));
  const following = releases.map(nextNumbers);
  const examples = [...releases, ...following, ...releases.flatMap(before), padded([1], length)];
  // No literal lies between a point and this.
  const justAbove = ({ numbers, preRelease }: VersionPoint): Version =>
    preRelease ? version(numbers, `${preRelease}.0`) : version([...padded(numbers, length), 1]);
  const edges = points.flatMap((point) => [version(point.numbers, point.preRelease), justAbove(point)]);
  return [
    ...examples.map((numbers) => witness(version(numbers), true, points.length === 0 ? () => "there" : undefined)),
    ...builds.flatMap(buildWitnesses),
    ...[...edges, version([0], LOWEST_PRE_RELEASE)].map((edge) => witness(edge, false)),
  ];
}
