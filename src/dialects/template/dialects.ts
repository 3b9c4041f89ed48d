import { extendDialect, type Dialect } from "./dialect.js";
import { CLOCK_FUNCTIONS } from "./functions/dates.js";
import type { TemplateFunction } from "./functions/define.js";
import { YAML_FUNCTIONS } from "./functions/documents.js";
import { COMMON_FUNCTIONS } from "./functions/groups.js";
import { HELM_FUNCTIONS, LEFT_OUT_OF_HELM } from "./functions/helm.js";
import { HOST_READERS, LEFT_OUT_FUNCTIONS } from "./functions/left-out.js";
import { OLD_SEMVER_COMPARE } from "./functions/old-semver.js";
import { withFloat64s, withInt64s } from "./values/data.js";

/** What differs from Go's defaults is in `settings`. */
function dialectOf(name: string, functions: readonly TemplateFunction[], settings?: Partial<Dialect>): Dialect {
  const defaults = { enter: withInt64s, missingKey: undefined, finish: (output: string) => output };
  return extendDialect({ name, functions: new Map(), ...defaults, ...settings }, functions);
}

const SPRIG = Object.values(COMMON_FUNCTIONS).flat();

/** What Sprig takes out of its "hermetic" set. */
const NOT_REPEATABLE = `now date dateInZone date_in_zone dateModify date_modify htmlDate htmlDateInZone randAlpha
  randAlphaNum randAscii randNumeric randBytes uuidv4`.split(/\s+/);

function sprigWithout(names: readonly string[]): TemplateFunction[] {
  return [...SPRIG, ...CLOCK_FUNCTIONS, ...LEFT_OUT_FUNCTIONS].filter(({ name }) => !names.includes(name));
}

/** The same data always gives the same output: there is no clock. */
export const DEFAULT_DIALECT: Dialect = dialectOf("plain templates", [...SPRIG, ...YAML_FUNCTIONS]);

export const CLUSTER_CLASS_DIALECT: Dialect = dialectOf(
  "ClusterClass patches",
  sprigWithout([...NOT_REPEATABLE, ...HOST_READERS]),
  { enter: withFloat64s },
);

export const HELM_CHART_PROXY_DIALECT: Dialect = dialectOf("HelmChartProxy templates", sprigWithout(HOST_READERS));

export const TROUBLESHOOT_DIALECT: Dialect = dialectOf("Troubleshoot templates", sprigWithout([]));

/** With the delimiters `{{kurl` and `}}`. */
export const KURL_DIALECT: Dialect = dialectOf("kURL's templates", [...sprigWithout([]), OLD_SEMVER_COMPARE]);

/** For Troubleshoot's v1beta3 specs, which Helm's engine renders. */
export const HELM_DIALECT: Dialect = dialectOf(
  "Helm templates",
  [...sprigWithout(["env", "expandenv"]), ...YAML_FUNCTIONS, ...HELM_FUNCTIONS, ...LEFT_OUT_OF_HELM],
  { enter: withFloat64s, missingKey: null, finish: (output) => output.replaceAll("<no value>", "") },
);
