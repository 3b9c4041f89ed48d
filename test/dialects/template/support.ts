import { describe, expect, test } from "vitest";
import { compileTemplate } from "../../../src/dialects/template/index.js";
import { failure } from "../../support/errors.js";
import { DATA } from "./arbitraries.js";

export const FAILS = Symbol("fails");

export const render = (text, data: unknown = DATA, options = {}) => compileTemplate(text, options).render(data);

export function rendersAsGo(title, cases) {
  describe(title, () => {
    for (const [text, want] of cases) {
      test(text, () => {
        if (want === FAILS) expect(failure(() => render(text)).file).toBe("template");
        else expect(render(text)).toBe(want);
      });
    }
  });
}
