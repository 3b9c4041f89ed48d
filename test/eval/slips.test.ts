import { expect, test } from "vitest";
import { typeOfField } from "../../src/eval/slips.js";
import { T } from "../../src/eval/types.js";

test("a type is walked once, however many fields are looked for below it", () => {
  let listings = 0;
  const ownKeys = (fields) => (listings++, Object.keys(fields));
  const inner = { kind: "map", fields: new Proxy({ replicas: T.count }, { ownKeys }) };
  const type = T.map({ spec: inner });
  for (const name of ["first", "second"]) expect(typeOfField(type, name).code).toBe("unknown-name");
  expect(typeOfField(type, "replicas").hint.text).toBe("it is at `.spec.replicas`");
  expect(listings).toBe(1);
});
