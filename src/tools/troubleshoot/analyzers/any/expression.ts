import { KwhenError } from "../../../../base/diagnostics/error.js";
import { wholeSpan } from "../../../../base/diagnostics/source.js";
import { worded } from "../../../../base/diagnostics/wording.js";
import { objectLabel, withoutSecrets } from "../../../../base/secrets/preview.js";
import { lazy } from "../../../../base/values/memo.js";
import { describe } from "../../../../eval/kinds.js";
import { elementOf, T, type Type } from "../../../../eval/types.js";
import { union } from "../../../../eval/union.js";
import { defineAnalyzer } from "../../declaration.js";
import { F } from "../../fields.js";
import { unmatched } from "../../subjects.js";

export const expression = defineAnalyzer({
  kind: "expression",
  scope: "any",
  doc: "A check that needs no code: an expression gives the value that the outcomes judge, or a list with a result for each element.",
  example: `checkName: Pods have memory limits
each: resources('Pod', 'shop')
outcomes:
  - warn:
      when: .spec.containers | any(.resources.limits.memory == null)
      message: "{{ .Value.metadata.name }} has a container without a memory limit"
  - pass:
      message: "{{ .Value.metadata.name }} is limited"`,
  fields: {
    value: F.expression("Gives `.`."),
    each: F.expression("Gives a list. Each element in turn is `.`."),
  },
  title: "Expression",
  rules({ value, each }) {
    const subject = (): Type => (value ? union([value.type]) : each ? elementOf(each.type) : T.any);
    return { subject, template: () => T.map({ Value: subject() }) };
  },
  rulesDependOn: [],
  subjects({ value, each }, context) {
    const site = value ?? each;
    if (!site || (value && each)) {
      throw new KwhenError("spec", "`expression` needs either `value` or `each`", {
        hint: "give one of them, and not both",
      });
    }
    const found = context.evaluate(site);
    const previewer = lazy(() => context.previewerFor(site));
    if (value) return { facts: { value: found }, previewer };
    if (found !== null && !Array.isArray(found)) {
      const message = worded`\`each\` must give a list, but gives ${describe(found)}`;
      const details = { span: wholeSpan(site.source), hint: "use `value` for a single value" };
      throw withoutSecrets(new KwhenError("type", message, details), previewer);
    }
    if (!found?.length) return unmatched("`each` gives an empty list");
    return found.map((element, index) => ({
      facts: { value: element },
      about: objectLabel(element) ? element : `element ${index}`,
      isIndependent: true,
      previewer,
    }));
  },
});
