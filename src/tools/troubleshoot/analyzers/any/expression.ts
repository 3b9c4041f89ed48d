import { defineAnalyzer } from "../../declaration.js";
import { judgedFields, judgedRules, judgedSubjects } from "./judged-value.js";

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
  fields: judgedFields(),
  title: "Expression",
  rules: (settings) => judgedRules(settings),
  rulesDependOn: [],
  subjects: (settings, context) => judgedSubjects(settings, context),
});
