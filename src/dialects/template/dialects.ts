import { extendDialect, type Dialect } from "./dialect.js";
import { CLOCK_FUNCTIONS } from "./functions/dates.js";
import type { TemplateFunction } from "./functions/define.js";
import { YAML_FUNCTIONS } from "./functions/documents.js";
import { COMMON_FUNCTIONS } from "./functions/groups.js";
import { HELM_FUNCTIONS, LEFT_OUT_OF_HELM } from "./functions/helm.js";
import { HOST_READERS, LEFT_OUT_FUNCTIONS } from "./functions/left-out.js";
import { withFloat64s, withInt64s } from "./values/data.js";

const BARE: Dialect = {
  name: "plain templates",
  functions: new Map(),
  enter: withInt64s,
  missingKey: undefined,
  finish: (output) => output,
};

const SPRIG = Object.values(COMMON_FUNCTIONS).flat();

/** What Sprig takes out of its "hermetic" set. */
const NOT_REPEATABLE = `now date dateInZone date_in_zone dateModify date_modify htmlDate htmlDateInZone randAlpha
  randAlphaNum randAscii randNumeric randBytes uuidv4`.split(/\s+/);

function sprigWithout(names: readonly string[]): TemplateFunction[] {
  return [...SPRIG, ...CLOCK_FUNCTIONS, ...LEFT_OUT_FUNCTIONS].filter(({ name }) => !names.includes(name));
}

/** The same data always gives the same output: there is no clock. */
export const DEFAULT_DIALECT: Dialect = extendDialect(BARE, [...SPRIG, ...YAML_FUNCTIONS]);

export const CLUSTER_CLASS_DIALECT: Dialect = extendDialect(
  { ...BARE, name: "ClusterClass patches", enter: withFloat64s },
  sprigWithout([...NOT_REPEATABLE, ...HOST_READERS]),
);

export const HELM_CHART_PROXY_DIALECT: Dialect = extendDialect(
  { ...BARE, name: "HelmChartProxy templates" },
  sprigWithout(HOST_READERS),
);

/** Also for kURL, with the delimiters `{{kurl` and `}}`. */
export const TROUBLESHOOT_DIALECT: Dialect = extendDialect(
  { ...BARE, name: "Troubleshoot templates" },
  sprigWithout([]),
);

/** For Troubleshoot's v1beta3 specs, which Helm's engine renders. */
export const HELM_DIALECT: Dialect = extendDialect(
  {
    ...BARE,
    name: "Helm templates",
    enter: withFloat64s,
    missingKey: null,
    finish: (output) => output.replaceAll("<no value>", ""),
  },
  [...sprigWithout(["env", "expandenv"]), ...YAML_FUNCTIONS, ...HELM_FUNCTIONS, ...LEFT_OUT_OF_HELM],
);
