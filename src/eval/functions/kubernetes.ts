import { worded } from "../../base/diagnostics/wording.js";
import type { Budget } from "../../base/values/budget.js";
import { digKnown, digList, type DataMap } from "../../base/values/data.js";
import { Duration } from "../../base/values/duration.js";
import { parseImage } from "../../base/values/image.js";
import { selects } from "../../base/values/selector.js";
import { defineFunction } from "../define.js";
import { describe, typeError } from "../kinds.js";
import { P } from "../parameters.js";
import { elementOf, T } from "../types.js";
import { containers } from "./containers.js";
import { nowOf } from "./lookup.js";
import { owner } from "./owner.js";

/** For a bound with a pre-release or a suffix, which is compared part by part. */
const BOUND_STEPS = 3;

const labelsOf = (object: DataMap, budget: Budget): unknown => digKnown(object, budget, "metadata", "labels");

export const kubernetesFunctions = [
  defineFunction({
    name: "semverCompare",
    doc: "Whether a version is in a range. A vendor's suffix is ignored unless the range spells one, and pre-releases are never left out.",
    input: P.version,
    params: [["range", P.range]],
    returns: T.boolean,
    testsVersion: true,
    examples: [
      ["'v1.28.9-gke.100' | semverCompare('>= 1.27')", true],
      ["'1.26.0' | semverCompare('1.23 - 1.25 || ^2')", false],
    ],
    run(version, range, budget) {
      budget.charge(BOUND_STEPS * (range.cuts.length + (range.builds?.bounds.length ?? 0)));
      return range.includes(version);
    },
  }),
  defineFunction({
    name: "condition",
    doc: "The status of an object's condition: true, false, or null when it is absent or `Unknown`.",
    input: P.object,
    params: [["type", P.text]],
    returns(object, _, call) {
      const conditions = call.field(call.field(object, "status"), "conditions");
      call.expectEqual(call.field(elementOf(conditions), "type"), 0);
      return T.optional(T.boolean);
    },
    examples: [["{status: {conditions: [{type: 'Ready', status: 'False'}]}} | condition('Ready')", false]],
    run(object, type, budget) {
      const conditions = digList(digKnown(object, budget, "status", "conditions"));
      budget.charge(conditions.length);
      const found = conditions.find((condition) => digKnown(condition, budget, "type") === type);
      const status = digKnown(found, budget, "status");
      // In a manifest written by hand, an unquoted True is a boolean.
      return status === "True" || status === true ? true : status === "False" || status === false ? false : null;
    },
  }),
  defineFunction({
    name: "matchesLabels",
    doc: "Whether an object's labels fit a selector, given as kubectl's text, a LabelSelector, or a plain map of labels as a Service has it. As in Kubernetes, null selects nothing, and empty text or an empty LabelSelector everything. `{}` is that LabelSelector: a cluster gives a Service's empty selector as null.",
    input: P.object,
    params: [["selector", P.selector]],
    returns(object, _, call) {
      call.field(call.field(object, "metadata"), "labels");
      return T.boolean;
    },
    examples: [
      ["{metadata: {labels: {app: 'web'}}} | matchesLabels('app in (web,api),!canary')", true],
      ["{metadata: {labels: {app: 'web'}}} | matchesLabels({app: 'web', tier: 'front'})", false],
    ],
    labelsOf,
    run(object, selector, budget) {
      if (!selector) return false;
      for (const { values } of selector) budget.charge(values.length + 1);
      return selects(selector, labelsOf(object, budget), budget);
    },
  }),
  containers,
  owner,
  defineFunction({
    name: "image",
    doc: "The parts of a container image's name, with Docker's defaults.",
    input: P.text,
    returns: T.map({ registry: T.text, repository: T.text, tag: T.optional(T.text), digest: T.optional(T.text) }),
    examples: [
      ["'envoy' | image", { registry: "docker.io", repository: "library/envoy", tag: "latest", digest: null }],
    ],
    run(text, budget) {
      budget.charge(text.length);
      const image = parseImage(text);
      if (!image) throw typeError(worded`${describe(text)} is not the name of an image`);
      return image;
    },
  }),
  defineFunction({
    name: "age",
    doc: "How long before the documents were collected a time was. Without documents, before now.",
    input: P.time,
    returns: T.duration,
    examples: [["age('2020-01-01T00:00:00Z') > 365d", true]],
    run: (time, context) => new Duration(nowOf(context).nanoseconds - time.nanoseconds),
  }),
];
