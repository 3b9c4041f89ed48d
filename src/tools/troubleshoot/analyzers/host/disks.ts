import { BUILT_IN_FUNCTIONS } from "../../../../eval/functions/index.js";
import { T } from "../../../../eval/types.js";
import { F } from "../../fields.js";
import { readsOnly } from "../../in-troubleshoot.js";
import { compared, comparison, INTEGER, QUANTITY, RATIO } from "../../shorthands/families.js";
import { either } from "../../shorthands/shorthand.js";
import { hostAnalyzer } from "./host-analyzer.js";

export const diskUsage = hostAnalyzer({
  kind: "diskUsage",
  doc: "Judges the size of a file system and how full it is. A ratio is a fraction or a percentage; with a total of 0, a shorthand's ratio test is false.",
  example: `collectorName: root
outcomes:
  - fail: {when: used/total > 80%, message: The disk is nearly full}
  - pass: {message: The disk has room}`,
  title: ({ collectorName }) => `Disk Usage ${collectorName}`,
  file: "diskUsage/{diskUsage}.json",
  rules: {
    names: {
      total: T.documented(T.count, "Bytes."),
      used: T.documented(T.count, "Bytes."),
      available: T.documented(T.count, "The total less what is used."),
    },
    lint: { typical: ["total > 0", "used / total <= 1", "available / total <= 1"] },
    shorthand: either(
      comparison({ subjects: ["total", "used", "available"], operand: QUANTITY, ignoresCase: true }),
      comparison({
        subjects: ["used/total", "available/total"],
        operand: RATIO,
        ignoresCase: true,
        lower(subject, operator, ratio, make) {
          const share = make.arithmetic(make.name(subject, subject.text.split("/")[0]), "/", make.name("total"));
          const hasSize = make.compare(make.name("total"), ">", make.numeral("0"));
          return make.and(hasSize, make.compare(share, operator, ratio));
        },
      }),
    ),
  },
  inTroubleshoot: readsOnly("available < 10Gi", "WORD OP SIZE"),
  facts(saved) {
    const [total, used] = [saved.required("total_bytes").number(), saved.required("used_bytes").number()];
    return { names: { total, used, available: total - used } };
  },
});

/** `count`, `sum(.size)` and `.[0].size` are valid patterns too, but nobody means them so. */
function isLanguage(pattern: string): boolean {
  const calls = Array.from(pattern.matchAll(/(?:^|[.|(])(\w+)\(/g), ([, name]) => name!);
  return (
    /(?:^|\|)(?:count|length)$|^[.$]\[-?\d+\]\./.test(pattern) || calls.some((name) => BUILT_IN_FUNCTIONS.has(name))
  );
}

const spareDevices = compared("pattern", String.raw`(?<pattern>\S+)\s`, INTEGER, ({ pattern }, make) => {
  const matches = make.call("matches", make.path(make.current(), "name"), make.text(pattern!));
  return isLanguage(pattern!.text) ? undefined : make.call("count", undefined, matches);
});

export const blockDevices = hostAnalyzer({
  kind: "blockDevices",
  doc: "Counts spare block devices by a pattern on their names. A spare one has no file system, mount point or partitions, and is neither read-only nor removable.",
  example: `outcomes:
  - pass: {when: "sd[b-z] >= 1", message: There is a spare disk}
  - fail: {message: A spare disk is required}`,
  fields: {
    minimumAcceptableSize: F.number("Bytes that a spare device has at least."),
    includeUnmountedPartitions: F.boolean("Partitions count as well as disks."),
    additionalDeviceTypes: F.list(F.text("Other types that count, such as `lvm`.")),
  },
  title: "Block Devices",
  file: "system/block_devices.json",
  rules: {
    subject: T.documented(T.list(T.map()), "The spare devices, with `name`, `type` and `size`."),
    shorthand: spareDevices,
  },
  inTroubleshoot: readsOnly("sd[b-z] >= 1", "WORD OP WORD"),
  facts(saved, { minimumAcceptableSize, includeUnmountedPartitions, additionalDeviceTypes }) {
    const types = ["disk", ...(includeUnmountedPartitions ? ["part"] : []), ...additionalDeviceTypes];
    const parents = new Set(saved.list().map((device) => device.text("parent_kernel_name")));
    const spare = saved
      .list()
      .filter((device) => types.includes(device.text("type")) && device.number("size") >= minimumAcceptableSize)
      .filter((device) => !device.text("filesystem_type") && !device.text("mountpoint"))
      .filter((device) => !parents.has(device.text("kernel_name")))
      .filter((device) => !device.boolean("read_only") && !device.boolean("removable"));
    return { value: spare.map((device) => device.value) };
  },
});
