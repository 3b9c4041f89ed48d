// Processors and memory.
import { suggestChoice } from "../../../../base/diagnostics/suggest.js";
import { quote } from "../../../../base/diagnostics/wording.js";
import { defineFunction, type Parameter } from "../../../../eval/define.js";
import { typeError } from "../../../../eval/kinds.js";
import { P } from "../../../../eval/parameters.js";
import { T } from "../../../../eval/types.js";
import { readsOnly } from "../../in-troubleshoot.js";
import { comparison, INTEGER, QUANTITY, word } from "../../shorthands/families.js";
import { either, shorthand, splitPiece } from "../../shorthands/shorthand.js";
import { hostAnalyzer } from "./host-analyzer.js";

/** Each level with the flags that it adds. Linux calls `lzcnt` `abm`. */
const LEVELS = new Map([
  ["x86-64", "cmov cx8 fpu fxsr mmx sse sse2 syscall"],
  ["x86-64-v2", "cx16 lahf_lm popcnt sse4_1 sse4_2 ssse3"],
  ["x86-64-v3", "avx avx2 bmi1 bmi2 f16c fma movbe xsave lzcnt|abm"],
  ["x86-64-v4", "avx512bw avx512cd avx512dq avx512f avx512vl"],
]);

function flagsOfLevel(level: string): string[] {
  const names = [...LEVELS.keys()];
  if (!LEVELS.has(level)) throw typeError(`there is no level ${quote(level)}`, suggestChoice(level, names));
  return [...LEVELS.values()].slice(0, names.indexOf(level) + 1).flatMap((flags) => flags.split(" "));
}

const levelFlags: Parameter<string[]> = {
  ...P.text,
  convert: (level, budget) => flagsOfLevel(P.text.convert(level, budget)),
};

const supports = defineFunction({
  name: "supports",
  doc: "Whether the flags are enough for a level of x86-64: `flags | supports('x86-64-v2')`.",
  input: P.list,
  params: [["level", levelFlags]],
  returns: T.boolean,
  run: (flags, needed) => needed.every((names) => names.split("|").some((name) => flags.includes(name))),
});

const COUNTS = ["count", "logical", "physical"];

export const cpu = hostAnalyzer({
  kind: "cpu",
  doc: "Judges the number of processors, their architecture and their features.",
  example: `outcomes:
  - fail: {when: count < 2, message: At least 2 processors are required}
  - pass: {message: There are enough processors}`,
  title: "Number of CPUs",
  file: "system/cpu.json",
  rules: {
    names: {
      count: T.documented(T.count, "The larger of the two counts."),
      logical: T.documented(T.count, "Logical processors."),
      physical: T.documented(T.count, "Physical cores."),
      machineArch: T.documented(T.text, "Such as `x86_64` or `aarch64`."),
      flags: T.documented(T.list(T.text), "The processor's features."),
    },
    subject: "count",
    functions: [supports],
    lint: { typical: ["count > 0", "logical > 0", "physical > 0"] },
    shorthand: either(
      comparison({ subjects: COUNTS, implicit: "count", operand: INTEGER, ignoresCase: true }),
      comparison({ subjects: ["machineArch"], operand: word(), ignoresCase: true }),
      shorthand(
        "supports level",
        String.raw`(?:\w+\s+)?supports\s+(?<level>[\w-]+)`,
        ({ level }, make) => make.call("supports", make.name("flags"), make.text(level!, level!.text.toLowerCase())),
        "i",
      ),
      shorthand(
        "hasFlags a,b",
        String.raw`(?:\w+\s+)?hasFlags\s+(?<flags>[\w,.-]+)`,
        ({ flags }, make) =>
          make.and(...splitPiece(flags!, ",").map((flag) => make.isIn(make.text(flag), make.name("flags")))),
        "i",
      ),
    ),
  },
  inTroubleshoot: {
    ...readsOnly("count < 2", "(?:WORD )?OP_OR_NE WORD", String.raw`(?:\w+ )?[A-Za-z]+ WORD`),
    differsIn: ({ when }) => /x86-64-v[34]/i.test(when) && "asks for the flag `lzcnt`, which no Linux host has",
  },
  facts(saved) {
    const [logical, physical] = [saved.required("logicalCount").number(), saved.number("physicalCount")];
    const [machineArch, flags] = [saved.text("machineArch"), saved.texts("flags")];
    return { names: { count: Math.max(logical, physical), logical, physical, machineArch, flags } };
  },
});

export const memory = hostAnalyzer({
  kind: "memory",
  doc: "Judges the amount of memory.",
  example: `outcomes:
  - fail: {when: "< 8Gi", message: At least 8Gi of memory is required}
  - pass: {message: There is enough memory}`,
  title: "Amount of Memory",
  file: "system/memory.json",
  rules: {
    names: { total: T.documented(T.count, "Bytes.") },
    subject: "total",
    lint: { typical: ["total > 0"] },
    shorthand: comparison({ implicit: "total", operand: QUANTITY }),
  },
  inTroubleshoot: readsOnly("< 8Gi", "OP SIZE"),
  facts: (saved) => ({ names: { total: saved.required("total").number() } }),
});
