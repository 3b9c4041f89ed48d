// One form for the server's answers and for kwhen's, so that they can be compared.
import { validate } from "../../../../src/tools/crd/validate.js";
import { writeJson } from "../../../../src/base/values/json.js";

/** Where kwhen's wording differs on purpose: it shows no dump of a Go structure, and only the first compile error. */
const WORDING = [
  [/^Invalid value: (?:\[\]|\[?\{"(?:Rule|ID|Name|Schema|apiVersion)":.*?[\]}]): (?=[a-zA-Z/])/s, "Invalid value: "],
  [/^Invalid value: ".*": (?=user information)/, "Invalid value: "],
  [/\n \| .*/s, ""],
  [
    /<input>:-?\d+:\d+: (?:Syntax error|reserved identifier|unable to unescape|argument must be a simple|max recursion|expression recursion).*/s,
    "Syntax error",
  ],
  [/: \.(\w+ in body)/, ": $1"],
  [/selfType\d+[\w.@]*/g, "object"],
  [/'no such overload[^']*'/, "'no such overload'"],
  [/(Parse(?:Addr|Prefix)\(.*?\)): .*? evaluating/, "$1 evaluating"],
  [/(accessor error|must result in valid metadata|formatted string).*?(?= evaluating|$)/s, "$1"],
];

export function toAnswer(errors, spec) {
  if (errors.length === 0) return spec === undefined ? "valid" : { valid: JSON.parse(writeJson(spec)) };
  // A request that the server cannot decode or route gets one message, and no field.
  const fatal = errors.find(({ reason }) => reason === "BadRequest" || reason === "NotFound");
  if (fatal) return fatal.reason;
  const reword = (message) => WORDING.reduce((text, [from, to]) => text.replace(from, to), message);
  return errors
    .map(({ field, reason, message }) => `${field} | ${reason.replace("FieldValue", "")} | ${reword(message)}`)
    .sort();
}

function answerOf(objects, old) {
  const toSources = (list) => list.map((object) => ({ name: "case.json", text: writeJson(object) }));
  const { errors, objects: admitted } = validate(toSources(objects), { old: old && toSources([old]) });
  return toAnswer(errors, admitted[0]?.spec);
}

/** The answer for a case's CRD, then for each of its new resources, then for each of its updates. */
export function answersOfKwhen({ crd, creates, updates }) {
  return [
    answerOf([crd]),
    ...creates.map((resource) => answerOf([crd, resource])),
    ...updates.map(([old, resource]) => answerOf([crd, resource], old)),
  ];
}
