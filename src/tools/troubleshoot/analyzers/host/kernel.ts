// The kernel's modules and options.
import { own } from "../../../../base/values/data.js";
import { T } from "../../../../eval/types.js";
import type { Node } from "../../../../parser/ast.js";
import { F, needed } from "../../fields.js";
import { readsOnly } from "../../in-troubleshoot.js";
import { VERDICTS, type Outcome } from "../../outcome.js";
import { EQUALITY, isNegation } from "../../shorthands/families.js";
import type { Piece } from "../../shorthands/nodes.js";
import { shorthand, splitPiece } from "../../shorthands/shorthand.js";
import { hostAnalyzer, NO_RESULTS } from "./host-analyzer.js";

const moduleTest = shorthand(
  "name[,name] ==|!= status[,status]",
  String.raw`(?<names>\w[\w,.-]*)\s*(?<operator>${EQUALITY}|<>)\s*(?!null$)(?<statuses>[\w,]+)`,
  ({ names, operator, statuses }, make) => {
    const wanted = make.list(splitPiece(statuses!, ",").map((status) => make.text(status)));
    const test = (name: Piece): Node => make.isIn(make.path(make.current(), name), wanted, isNegation(operator!));
    return make.and(...splitPiece(names!, ",").map(test));
  },
);

export const kernelModules = hostAnalyzer({
  kind: "kernelModules",
  doc: "Judges the kernel's modules. With `==`, every module named has one of the statuses; with `!=`, none has.",
  example: `outcomes:
  - fail: {when: "overlay != loaded,loadable", message: The overlay module is required}
  - pass: {message: The modules are there}`,
  title: "Kernel Modules",
  file: "system/kernel_modules.json",
  isLocalOnly: true,
  rules: {
    subject: T.documented(
      { kind: "map", element: T.optional(T.word(["loaded", "loadable", "loading", "unloading", "unknown"])) },
      "Each module's status, by its name.",
    ),
    shorthand: moduleTest,
    select: {
      doc: "Every outcome whose `when` holds is a result. So is the first without `when` that does not contradict them: a fail if none passed, a pass if none failed, a warn if neither.",
      pick(outcomes, holds) {
        const holding = outcomes.filter((outcome) => outcome.when && holds(outcome));
        const contradicts = ({ verdict }: Outcome): boolean =>
          holding.some((other) => other.verdict !== "warn" && other.verdict !== verdict);
        return [...holding, outcomes.find((outcome) => !outcome.when && !contradicts(outcome) && holds(outcome))];
      },
    },
    otherwise: () => NO_RESULTS,
  },
  inTroubleshoot: readsOnly("overlay != loaded,loadable", "WORD (?:==?|!=|<>) WORD"),
  subjectsIn: ({ json }) => ({ facts: { value: json().required().textsByKey("status") } }),
});

const selectedConfig = F.formatted(
  "option",
  "Such as `CONFIG_CGROUPS=y`. The option must have one of the letters `y`, `m` and `n` that are given.",
  "CONFIG_OVERLAY_FS=ym",
  (text) => (/^CONFIG_\w+=[ymn]+$/.test(text) ? text : undefined),
);

export const kernelConfigs = hostAnalyzer({
  kind: "kernelConfigs",
  doc: "Whether the kernel was built with some options: the first pass outcome if so, and else the first fail outcome, in whose message `{{ .ConfigsNotFound }}` lists those that are not met. `when` is ignored.",
  example: `selectedConfigs: [CONFIG_CGROUPS=y, CONFIG_OVERLAY_FS=ym]
outcomes:
  - pass: {message: The kernel has what is needed}
  - fail: {message: "The kernel lacks {{ .ConfigsNotFound }}"}`,
  fields: { selectedConfigs: F.list(selectedConfig) },
  title: "Kernel Configs",
  file: "system/kernel-configs.json",
  rules: {
    names: { unmet: T.documented(T.list(T.text), "The entries that are not met.") },
    implied: { pass: "unmet == []", warn: "false", fail: "unmet != []" },
    ignoresWhen: VERDICTS,
    lint: { placeholder: ".ConfigsNotFound" },
  },
  inTroubleshoot: {
    differsIn: ({ message }) =>
      message.replaceAll("{{ .ConfigsNotFound }}", "").includes(".ConfigsNotFound") &&
      "fills in `{{ .ConfigsNotFound }}` only with these spaces",
  },
  subjectsIn({ json }, { selectedConfigs }) {
    const options = json().textsByKey();
    const unmet = selectedConfigs.filter((entry) => {
      const [name = "", letters = ""] = needed(entry, "selectedConfigs").split("=");
      return ![...letters].some((letter) => letter === own(options, name));
    });
    const fill = (message: string): string =>
      message.replaceAll(/\{\{ *\.ConfigsNotFound *\}\}/g, () => unmet.join(", "));
    return {
      facts: { names: { unmet } },
      finish: (result) => (result.status === "fail" ? { ...result, message: fill(result.message) } : result),
    };
  },
});
