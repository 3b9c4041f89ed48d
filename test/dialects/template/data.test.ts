import { expect, test } from "vitest";
import {
  CLUSTER_CLASS_DIALECT,
  compileTemplate,
  goInt,
  GoStruct,
  templateFunction,
} from "../../../src/dialects/template/index.js";
import { Duration } from "../../../src/base/values/duration.js";
import { fromFraction } from "../../../src/base/values/number.js";
import { failure } from "../../support/errors.js";
import { render } from "./support.js";

class Struct extends GoStruct {
  typeName = "v1.Thing";
  constructor(private fields) {
    super();
  }
  fieldNames() {
    return Object.keys(this.fields);
  }
  field(name) {
    return Object.hasOwn(this.fields, name) ? this.fields[name] : undefined;
  }
}

test("64-bit integers keep their digits", () => {
  const data = [fromFraction(2n ** 63n - 1n), 2n ** 62n, 1e19, fromFraction(1n, 3n), goInt(3), undefined];
  expect(render("{{ range . }}{{ . }}:{{ typeOf . }} {{ end }}", data)).toBe(
    "9223372036854775807:int64 4611686018427387904:int64 1e+19:float64 0.3333333333333333:float64 3:int <no value>:<nil> ",
  );
});

test("a duration is Go's", () => {
  const data = new Duration(5_400_001_500_000n);
  expect(render('{{ . }} {{ printf "%s %d" . . }} {{ gt . 5 }} {{ kindOf . }}', data)).toBe(
    "1h30m0.0015s 1h30m0.0015s 5400001500000 true int64",
  );
  expect(render("{{ .Nanoseconds }} {{ .Microseconds }} {{ .Milliseconds }} {{ .Seconds }} {{ .String }}", data)).toBe(
    "5400001500000 5400001500 5400001 5400.0015 1h30m0.0015s",
  );
  expect(render("{{ .Minutes }} {{ .Hours }}", new Duration(5_400_000_000_000n))).toBe("90 1.5");
  expect(failure(() => render("{{ .Second }}", data)).hint).toBe("did you mean `Seconds`?");
});

test("a struct resolves names lazily, is always true, and refuses unknown names", () => {
  const greet = templateFunction("Greet", ["name:string"], "", (name) => `hi ${name}`);
  const data = new Struct({ Inner: new Struct({}), Size: 3, Pointer: null, Greet: greet });
  const text =
    '{{ if .Inner }}yes{{ end }} {{ typeOf .Size }} {{ .Greet "a" }} {{ .Pointer }} {{ not .Pointer }} {{ eq .Pointer nil }}';
  expect(render(text, data, { dialect: CLUSTER_CLASS_DIALECT })).toBe("yes int64 hi a <nil> true true");
  expect(failure(() => render("{{ .Sise }}", data))).toMatchObject({
    code: "unknown-field",
    at: "Sise",
    hint: "did you mean `Size`?",
  });
  expect(failure(() => render("{{ (.Pointer).Name }}", data)).message).toContain("nil pointer");
});

test("a struct prints its fields, unless it has a String method", () => {
  const data = new Struct({ B: "x", A: [1] });
  expect(render('{{ . }} {{ printf "%+v %#v" . . }} {{ kindOf . }}', data)).toBe(
    '{x [1]} {B:x A:[1]} v1.Thing{B:"x", A:[]interface {}{1}} struct',
  );
  expect(render("{{ (toJson . | fromJson).B }}", data)).toBe("x");
  expect(render("{{ . }} {{ .String }} {{ quote . }}", Object.assign(data, { string: () => "it" }))).toBe('it it "it"');
});

test("changes last for one rendering, and the caller never sees them", () => {
  const labels = { a: "1" };
  const data = { list: [labels], struct: new Struct({ Labels: labels }) };
  const template = compileTemplate(
    '{{ .list }}{{ $_ := set (first .list) "b" 2 }}{{ $_ := merge .struct.Labels (dict "c" 3) }}{{ .list }}{{ .struct.Labels }}',
  );
  for (let round = 0; round < 2; round++) expect(template.render(data)).toBe("[map[a:1]][map[a:1 b:2]]map[a:1 c:3]");
  expect(labels).toEqual({ a: "1" });
});

test("only what the template names is read", () => {
  const untouchable = { enumerable: true, get: () => expect.unreachable() };
  expect(render("{{ .spec.name }}", { spec: Object.defineProperty({ name: "a" }, "other", untouchable) })).toBe("a");
});

test("`__proto__` is an ordinary key", () => {
  const data = JSON.parse('{"__proto__": {"a": 1}}');
  expect(render("{{ .__proto__.a }} {{ .a }} {{ toJson . }}", data)).toBe('1 <no value> {"__proto__":{"a":1}}');
});

test("a byte that belongs to no character comes out as U+FFFD", () => {
  expect(render('{{ trunc 2 "aé" }}')).toBe("a\ufffd");
});

test("`camelcase` lowers the capitals that follow a word's first", () => {
  expect(render('{{ camelcase "TLS_minVERSION" }}')).toBe("TlsMinVERSION");
});
