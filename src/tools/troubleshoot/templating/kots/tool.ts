// What KOTS tells the front end.
import { dig } from "../../../../base/values/data.js";
import { lazy } from "../../../../base/values/memo.js";
import { T } from "../../../../eval/types.js";
import { identityOf } from "../../../../kubernetes/object-name.js";
import { TemplateSite } from "../../../../rules/sites.js";
import type { Tool } from "../../../../rules/tool.js";
import { KOTS_TEMPLATE } from "../unrendered.js";
import { kotsDialect, type Answers } from "./dialect.js";
import { CONFIG, CONFIG_VALUES, LICENSE } from "./kinds.js";
import { passesOver } from "./passes.js";

/** To check a template calls none of its functions. */
const uncalledDialect = lazy(() => kotsDialect({} as Answers));

export const KOTS: Tool = {
  kinds: [CONFIG, CONFIG_VALUES, LICENSE],
  // A customer's values that went unread would leave each item at its default.
  claims({ value }) {
    const { group, kind } = identityOf(value);
    return group === CONFIG_VALUES.group && kind !== "HelmChart" && dig(value, "spec", "values") !== undefined;
  },
  templating: {
    openings: KOTS_TEMPLATE,
    sitesOf: (file, { limits }) =>
      (KOTS_TEMPLATE.test(file.text) ? passesOver(file) : []).map(
        ({ source, delimiters }) =>
          new TemplateSite(undefined, source, { dialect: uncalledDialect(), delimiters, data: T.any, limits }),
      ),
  },
};
