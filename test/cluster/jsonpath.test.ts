// Each generated path finds what kubectl finds, or both refuse it.
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { attempt, KwhenError } from "../../src/base/diagnostics/error.js";
import { DEFAULT_LIMITS } from "../../src/base/diagnostics/limits.js";
import { Budget } from "../../src/base/values/budget.js";
import { dataKey } from "../../src/base/values/identity.js";
import { readKubectlPath } from "../../src/tools/troubleshoot/kubectl-path.js";
import { folderWith } from "../support/cli.js";
import { printWithKubectl } from "./support/kubectl.js";

const REFUSED = "refused";

const NOTE = {
  apiVersion: "example.com/v1",
  kind: "Note",
  metadata: { name: "first" },
  files: { "db.conf": 1, db: { conf: 2 }, "a b": 3, "a/b-c": 4, "é:": 5, 0: 6, "": 7, "*": 8, none: null },
  parts: [
    {
      name: "a",
      state: "up",
      was: "up",
      ready: true,
      size: 1,
      load: 0.5,
      ports: [{ port: 80 }, { port: 81 }],
      note: null,
    },
    { name: "b", state: "down", was: "up", ready: false, size: 10, load: 1.5, ports: [{ port: 90 }], note: "x)'=y" },
    { name: "c" },
  ],
  words: ["x", "y", "z"],
  lists: [[1], [], [2]],
  empty: [],
};

/** As `jsonCompare` has it: one result stands alone, and the order of several does not count. */
const comparable = (found) => (Array.isArray(found) ? found.map((item) => dataKey(item)).sort() : found);

function differences(paths) {
  const file = path.join(folderWith({ "note.json": NOTE }), "note.json");
  return [...new Set(paths)].flatMap((inner) => {
    const text = `{${inner}}`;
    const { status, stdout } = printWithKubectl(file, `jsonpath-as-json=${text}`);
    const all = status === 0 ? JSON.parse(stdout) : [REFUSED];
    const kubectl = all.length === 1 ? all[0] : all;
    const found = attempt(() => readKubectlPath({ name: "path", text }, DEFAULT_LIMITS)(NOTE, new Budget()));
    const kwhen = found instanceof KwhenError ? REFUSED : found;
    return isDeepStrictEqual(comparable(kwhen), comparable(kubectl)) ? [] : { text, kwhen, kubectl };
  });
}

const lines = (text) => text.trim().split(/\s*(?:\n| {2})\s*/);

test("keys", () => {
  const keys = lines(String.raw`
    .db.conf  .db\.conf  ['db.conf']  ['db\.conf']  ["db"]  ['db']['conf']  ['db','0']  ['db', 'a/b-c' ]  [ 'db' ]  [db]
    .a b  .a\ b  ['a b']  ['a\ b']  .a/b-c  .é:  .0  [0]  ['0']  .  ['']  .*  .\*  ['*']  [*]  .none  .none.a  .none[0]
    .absent  .absent[0]  ..conf  ..*  ..  ....conf  ..['conf']  .db .conf  .db$.conf  .db,.0  .db.length()  [  ]  .db\}`);
  const starts = [
    "",
    "$",
    "@",
    ".",
    "$.files.db",
    "files",
    "['files'].db",
    " .kind ",
    "'text'",
    "1.5",
    "true",
    "..name",
  ];
  expect(differences([...keys.map((rest) => `.files${rest}`), ...starts])).toEqual([]);
});

test("indexes and slices", () => {
  const bound = fc.constantFrom("", "", "0", "1", "2", "3", "4", "-1", "-3", "-4");
  const shapes = fc.oneof(
    fc.tuple(bound),
    fc.tuple(bound, bound),
    fc.tuple(bound, bound, fc.constantFrom("", "1", "2")),
  );
  const slices = fc.sample(shapes, { seed: 1, numRuns: 120 });
  const others = lines("*  0,2  0, -1  0,5  0:2,1  -  +1  01  1.0  ::0  ::-1  0:1:1:1  0,  'a'  0,*");
  const inWords = [...slices.map((parts) => parts.join(":")), ...others].map((inside) => `.words[${inside}]`);
  const elsewhere = lines(`
    .empty[]  .empty[*]  .empty[0:0]  .empty[-1]  .kind[0]  .words.[0]  .words.*  .words[0][0]  .parts[].name  .parts.name
    .parts[*].ports[*].port  .parts[*].ports[1].port  .parts[*].ports[-1].port  .parts[*]['name','size']  .parts..port`);
  expect(differences([...inWords, ...elsewhere])).toEqual([]);
});

test("filters", () => {
  const sides = lines(String.raw`
    @.state _ "up"  @.state_'u\x70'  @.state_@.was  "up"_@.state  @.size_1  .size_+10  @.load_0.5  @.ready_true  @.size_"1"
    @.absent_1  @.note_"x"  @.ports[0].port_80  @.ports[*].port_80  @.state_up  @.name_$.kind`);
  const comparisons = ["==", "!=", "<", ">="].flatMap((operator) => sides.map((both) => both.replace("_", operator)));
  const others = lines(String.raw`
    @.size>1  @.size<=1  @.ready  @.note  @.absent  @  !@.ready  @.name="a"  @.name=~"a"  @.name<>"a"  @.name==  @.note==null
    @.size>0 && @.size<5  @.name=="a"||@.name=="b"  (@.ready)  @.name=="x)'=y"  @.name=="\d"  @['name']=="a"  @.size==1e0`);
  const elsewhere = lines(`
    .words[?(@ == 'y')]  .words[?@ == 'y']  .files[?(@ == 1)]  .files.none[?(@)]  .empty[?(@)]  .absent[?(@)]
    .parts[*].ports[?(@.port>80)].port  .parts[?(@.ready)][0]  ..ports[?(@.port==90)]`);
  expect(differences([...[...comparisons, ...others].map((test) => `.parts[?(${test})].name`), ...elsewhere])).toEqual(
    [],
  );
});

test("the differences that the docs list", () => {
  expect(differences([".lists[*][*]", ".words[0].*", ".lists[?(@[0])]"])).toEqual([
    { text: "{.lists[*][*]}", kwhen: [1, 2], kubectl: 1 },
    { text: "{.words[0].*}", kwhen: [], kubectl: 120 },
    { text: "{.lists[?(@[0])]}", kwhen: REFUSED, kubectl: NOTE.lists },
  ]);
});
