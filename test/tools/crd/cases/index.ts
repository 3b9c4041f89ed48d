import { numbered } from "./build.js";
import { COSTS } from "./costs.js";
import { CRDS } from "./crds.js";
import { EXPRESSIONS } from "./expressions.js";
import { FORMATS } from "./formats.js";
import { REFUSED_RULES } from "./refused-rules.js";
import { RESOURCES } from "./resources.js";
import { RULES } from "./rules.js";
import { SCHEMAS } from "./schemas.js";

const ALL = {
  resources: RESOURCES,
  formats: FORMATS,
  rules: RULES,
  expressions: EXPRESSIONS,
  "refused-rules": REFUSED_RULES,
  costs: COSTS,
  schemas: SCHEMAS,
  crds: CRDS,
};

export const TOPICS = Object.entries(ALL).map(([topic, cases]) => ({
  topic,
  cases: numbered(topic, cases),
  /** What kube-apiserver answered. `npm run test:cluster -- -u` records it anew. */
  answersFile: `${import.meta.dirname}/../fixtures/${topic}.json`,
}));
