import { KwhenError, pointAt } from "../../../base/diagnostics/error.js";
import { spanText } from "../../../base/diagnostics/source.js";
import { suggestChoice } from "../../../base/diagnostics/suggest.js";
import { shorten } from "../../../base/diagnostics/wording.js";
import { HOUR, MILLISECOND, MINUTE, SECOND } from "../../../base/values/duration.js";
import { fractionalUnits } from "../../go/time.js";
import type { Dialect } from "../dialect.js";
import { renderError } from "../errors.js";
import { TemplateFunction } from "../functions/define.js";
import type { Field, Name } from "../syntax/tree.js";
import { describe, Dict, GoStruct, Int, int64, NIL_POINTER, type Value } from "../values/types.js";
import { compileCall, withoutArguments, type CallSite } from "./call.js";
import type { Evaluate, Frame } from "./frame.js";

/** A call of a method is compiled each time, as only then is its receiver known. */
const METHOD_STEPS = 50;

const DURATION_METHODS = new Map<string, (duration: Int) => Value>([
  ["Nanoseconds", ({ value }) => int64(value)],
  ["Microseconds", ({ value }) => int64(value / 1000n)],
  ["Milliseconds", ({ value }) => int64(value / MILLISECOND)],
  ["Seconds", ({ value }) => fractionalUnits(value, SECOND)],
  ["Minutes", ({ value }) => fractionalUnits(value, MINUTE)],
  ["Hours", ({ value }) => fractionalUnits(value, HOUR)],
  ["String", String],
]);

function unknownField(type: string, { name, span }: Name, choices: readonly string[]): KwhenError {
  const hint = suggestChoice(name, choices);
  return new KwhenError("unknown-field", `${type} has no field \`${shorten(name)}\``, { span, hint });
}

function hasNoFields(receiver: Value, field: Field, { name, span }: Name): KwhenError {
  const path = shorten(spanText({ ...field.span, end: span.start - 1 })) || ".";
  const start = `cannot read \`.${shorten(name)}\`, because \`${path}\` is`;
  if (receiver !== null && receiver !== NIL_POINTER) {
    const hint = path === "." ? "inside `range` and `with`, the data is `$`" : "only a map or a struct has fields";
    return renderError(`${start} ${describe(receiver)}`, hint, span);
  }
  return renderError(`${start} a nil pointer: it is null or missing`, `guard it with \`with ${path}\``, span);
}

/** A field or method of anything but a map. */
function memberOf(receiver: Value, field: Field, name: Name, frame: Frame): Value | TemplateFunction {
  if (receiver instanceof GoStruct) {
    const member = frame.rendering.memberOf(receiver, name.name);
    if (member === undefined) throw unknownField(receiver.typeName, name, receiver.fieldNames());
    return member;
  }
  if (!(receiver instanceof Int && receiver.type === "time.Duration")) throw hasNoFields(receiver, field, name);
  const method = DURATION_METHODS.get(name.name);
  if (!method) throw unknownField(receiver.type, name, [...DURATION_METHODS.keys()]);
  return method(receiver);
}

/** `site` has the arguments of the last name, which only a method can take. */
export function compileField(field: Field, base: Evaluate, site: CallSite, { missingKey }: Dialect): Evaluate {
  const { names } = field;
  const takesArguments = site.isPiped || site.args.length > 0 ? names.at(-1) : undefined;
  const bareSite = withoutArguments(field.span);
  return (frame, piped) => {
    let value = base(frame);
    frame.rendering.budget.charge(names.length);
    for (const name of names) {
      if (value === undefined) return undefined;
      let member: Value | TemplateFunction;
      if (value instanceof Dict) {
        member = value.get(name.name);
        if (member === undefined) member = missingKey === null && value.type === "map[string]string" ? "" : missingKey;
      } else {
        try {
          member = memberOf(value, field, name, frame);
        } catch (error) {
          throw pointAt(error, name.span);
        }
        if (member instanceof TemplateFunction) {
          frame.rendering.budget.charge(METHOD_STEPS);
          value = compileCall(member, name === takesArguments ? site : bareSite)(frame, piped);
          continue;
        }
      }
      if (name === takesArguments) {
        const hint = "a function comes before its arguments, as in `eq .a 1`";
        const message = `\`${shorten(spanText(field.span))}\` is no method, so it takes no arguments`;
        throw renderError(message, hint, site.span);
      }
      value = member;
    }
    return value;
  };
}
