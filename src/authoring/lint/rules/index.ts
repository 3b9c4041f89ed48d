import type { LintRule } from "../rule.js";
import { badPattern } from "./bad-pattern.js";
import { badRange } from "./bad-range.js";
import { bareOutcome } from "./bare-outcome.js";
import { circle } from "./circle.js";
import { duplicateAnalyzer } from "./duplicate-analyzer.js";
import { duplicateKey } from "./duplicate-key.js";
import { forgottenValue } from "./forgotten-value.js";
import { ignoredOutcome } from "./ignored-outcome.js";
import { ignoredWhen } from "./ignored-when.js";
import { lateAbsence } from "./late-absence.js";
import { lostList } from "./lost-list.js";
import { misleadingCondition } from "./misleading-condition.js";
import { misleadingSetting } from "./misleading-setting.js";
import { missingObject } from "./missing-object.js";
import { missingPath } from "./missing-path.js";
import { needsExtension } from "./needs-extension.js";
import { neverTrue } from "./never-true.js";
import { noOutcomes } from "./no-outcomes.js";
import { notLinted } from "./not-linted.js";
import { paddedVersion } from "./padded-version.js";
import { passesWithoutMatch } from "./passes-without-match.js";
import { plainMessage } from "./plain-message.js";
import { refusedCrd } from "./refused-crd.js";
import { replacesBuiltIn } from "./replaces-built-in.js";
import { spec } from "./spec.js";
import { staleMessage } from "./stale-message.js";
import { syntax } from "./syntax.js";
import { troubleshootDiffers } from "./troubleshoot-differs.js";
import { troubleshootRejects } from "./troubleshoot-rejects.js";
import { wrongType } from "./type.js";
import { uncoveredValues } from "./uncovered-values.js";
import { unguardedVariable } from "./unguarded-variable.js";
import { unknownAnalyzer } from "./unknown-analyzer.js";
import { unknownCollector } from "./unknown-collector.js";
import { unknownConfigItem } from "./unknown-config-item.js";
import { unknownField } from "./unknown-field.js";
import { unknownFunction } from "./unknown-function.js";
import { unknownName } from "./unknown-name.js";
import { unknownValue } from "./unknown-value.js";
import { unreachableOutcome } from "./unreachable-outcome.js";
import { wrongBuiltin } from "./wrong-builtin.js";
import { wrongCollector } from "./wrong-collector.js";
import { yaml } from "./yaml.js";

/** In the order of the reference. */
export const RULES: readonly LintRule[] = [
  yaml,
  syntax,
  unknownAnalyzer,
  unknownCollector,
  unknownField,
  unknownFunction,
  unknownName,
  unknownConfigItem,
  unknownValue,
  wrongType,
  badPattern,
  badRange,
  spec,
  circle,
  refusedCrd,
  neverTrue,
  unreachableOutcome,
  uncoveredValues,
  forgottenValue,
  bareOutcome,
  lateAbsence,
  paddedVersion,
  passesWithoutMatch,
  misleadingCondition,
  misleadingSetting,
  noOutcomes,
  ignoredOutcome,
  ignoredWhen,
  plainMessage,
  staleMessage,
  wrongCollector,
  duplicateAnalyzer,
  duplicateKey,
  replacesBuiltIn,
  missingObject,
  missingPath,
  unguardedVariable,
  wrongBuiltin,
  lostList,
  needsExtension,
  notLinted,
  troubleshootRejects,
  troubleshootDiffers,
];
