// The host's clock and its services.
import { digText } from "../../../../base/values/data.js";
import { defineFunction } from "../../../../eval/define.js";
import { P } from "../../../../eval/parameters.js";
import { T } from "../../../../eval/types.js";
import { readsOnly } from "../../in-troubleshoot.js";
import { comparison, EQUALITY, isNegation, word } from "../../shorthands/families.js";
import { either, shorthand, splitPiece } from "../../shorthands/shorthand.js";
import { hostAnalyzer } from "./host-analyzer.js";

const NTP_STATES = ["synchronized+active", "synchronized+inactive", "unsynchronized+active", "unsynchronized+inactive"];

export const time = hostAnalyzer({
  kind: "time",
  doc: "Judges the time zone, in any case, and whether the clock is synchronized.",
  example: `outcomes:
  - pass: {when: ntp == synchronized+active, message: The clock is synchronized}
  - fail: {message: The clock is not synchronized}`,
  title: "Time",
  file: "system/time.json",
  rules: {
    names: {
      timezone: T.documented(T.text, "In upper case."),
      ntp: T.documented(T.word(NTP_STATES), "Whether it is synchronized, and NTP is on."),
    },
    shorthand: either(
      comparison({ subjects: ["timezone"], operand: word((zone) => zone.toUpperCase()) }),
      comparison({
        subjects: ["ntp"],
        operand: { ...word(), pattern: String.raw`(?:un)?synchronized\+(?:in)?active` },
      }),
    ),
    upperCase: ["timezone"],
    lint: { hasIndependentNames: true },
  },
  inTroubleshoot: {
    ...readsOnly("timezone != UTC", "timezone (?:EQ|!=) WORD", "ntp EQ WORD"),
    differsIn: ({ when }) => /^timezone \S+ .*[a-z]/.test(when) && "compares the zone in upper case only",
  },
  facts(saved) {
    const ntp = `${saved.boolean("ntp_synchronized") ? "" : "un"}synchronized+${saved.boolean("ntp_active") ? "" : "in"}active`;
    return { names: { timezone: saved.required().text("timezone").toUpperCase(), ntp } };
  },
});

const UNIT_STATES = ["Active", "Sub", "Load"];

const unit = defineFunction({
  name: "unit",
  doc: "The unit of that name, with or without `.service`, or else the first whose name starts so. Null if there is none.",
  input: P.list,
  params: [["name", P.text]],
  returns: T.optional(T.map(Object.fromEntries(["Unit", ...UNIT_STATES].map((name) => [name, T.text])))),
  run: (units, name) =>
    units.find((one) => [name, `${name}.service`].includes(digText(one, "Unit")!)) ??
    units.find((one) => digText(one, "Unit")!.startsWith(name)),
});

const unitTest = shorthand(
  "unit ==|!= active[,sub[,load]]",
  String.raw`(?<name>\w[\w@.:\\-]*)\s*(?<operator>${EQUALITY}|<>)\s*(?!null$)(?<states>[\w*,-]+)`,
  ({ name, operator, states }, make) => {
    const found = make.call("unit", undefined, make.text(name!));
    const tests = splitPiece(states!, ",").flatMap((state, index) => {
      const field = state.text !== "" && state.text !== "*" && UNIT_STATES[index];
      return field ? make.compare(make.path(found, field), "==", make.text(state)) : [];
    });
    const allEqual = tests.length > 0 ? make.and(...tests) : make.constant(true);
    return make.and(make.exists(found), isNegation(operator!) ? make.not(allEqual) : allEqual);
  },
);

export const hostServices = hostAnalyzer({
  kind: "hostServices",
  doc: "Judges systemd's units. In the shorthand the values are positions, of which an empty one or `*` is skipped; if there is no such unit, both `==` and `!=` are false.",
  example: `outcomes:
  - fail: {when: firewalld = active, message: firewalld must be off}
  - pass: {message: firewalld is off}`,
  title: "Host Services",
  file: "system/systemctl_services.json",
  rules: {
    subject: T.documented(T.list(T.map()), "The units, with `Unit`, `Load`, `Active` and `Sub`."),
    functions: [unit],
    shorthand: unitTest,
  },
  inTroubleshoot: readsOnly("firewalld = active", "WORD (?:==?|!=|<>) WORD"),
  facts: (saved) => ({
    value: saved
      .required()
      .list()
      .map((one) => Object.fromEntries(["Unit", ...UNIT_STATES].map((key) => [key, one.text(key)]))),
  }),
});
