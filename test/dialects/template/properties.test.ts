import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { render } from "./support.js";

test("hashes, base64 and lengths agree with Node's", () => {
  const template =
    "{{ sha1sum . }} {{ sha256sum . }} {{ sha512sum . }} {{ b64enc . }} {{ len . }} {{ b32enc . | b32dec }}";
  const property = fc.property(fc.string({ unit: "binary", maxLength: 80, size: "max" }), (data) => {
    const hashes = ["sha1", "sha256", "sha512"].map((name) => createHash(name).update(data).digest("hex"));
    const bytes = Buffer.from(data);
    expect(render(template, data)).toBe([...hashes, bytes.toString("base64"), bytes.length, data].join(" "));
  });
  fc.assert(property, { seed: 3, numRuns: 100 });
});
