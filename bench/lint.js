// How the time to lint grows with the number of analyzers, and with the CRDs that give rules their types.
import assert from "node:assert";
import { lint } from "kwhen";
import { measureCalls, printRatios, times } from "./measure.js";
import { specOf } from "./spec.js";

function linting(count) {
  const spec = specOf(count);
  return () => assert.equal(lint(spec).diagnostics.length, count);
}

printRatios("Linting", measureCalls({ "100 analyzers": linting(100), "1,000 analyzers": linting(1000) }));

function crdOf(kind, fields) {
  const properties = Object.fromEntries(times(fields, (index) => [`field${index}`, { type: "string" }]));
  const schema = { openAPIV3Schema: { type: "object", properties: { spec: { type: "object", properties } } } };
  const plural = `${kind.toLowerCase()}s`;
  const spec = {
    group: "example.com",
    scope: "Namespaced",
    names: { kind, plural },
    versions: [{ name: "v1", served: true, storage: true, schema }],
  };
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.example.com` },
    spec,
  };
}

/** A rule for every tenth field of each kind, and one with a slip. */
function lintingTypes(kinds, fields) {
  const rule = (kind, field) => ({
    expression: {
      value: `resources('Kind${kind}') | count(.spec.${field} == 'a')`,
      outcomes: [{ pass: { message: "Fine" } }],
    },
  });
  const analyzers = [
    rule(0, "feild0"),
    ...times(kinds, (kind) => times(fields / 10, (index) => rule(kind, `field${index * 10}`))).flat(),
  ];
  const spec = { apiVersion: "troubleshoot.sh/v1beta2", kind: "Preflight", spec: { analyzers } };
  const files = [spec, ...times(kinds, (kind) => crdOf(`Kind${kind}`, fields))].map((one, index) => ({
    name: `${index}.json`,
    text: JSON.stringify(one),
  }));
  return () => assert.equal(lint(files).diagnostics.length, 1);
}

printRatios(
  "Linting rules on many kinds",
  measureCalls({ "50 CRDs": lintingTypes(50, 10), "500 CRDs": lintingTypes(500, 10) }),
);
printRatios(
  "Linting rules on a large kind",
  measureCalls({ "500 fields": lintingTypes(1, 500), "5,000 fields": lintingTypes(1, 5000) }),
);
