// Rules that the server may not compile. A few that it does take stand among them.
import { lines, withSpec } from "./build.js";
import { FIXTURE_SCHEMA } from "./fixture.js";

const SOURCES = lines`
  self.i >
  self.i = 1
  size(self.s,) > 0
  -!self.flag == 1
  size(self.s, ?self.s) > 0
  [1, ?].size() > 0
  'a == 'a'
  b'\u0041' == b'A'
  '\q' == ''
  9223372036854775808 > 0
  1. > 0.0
  if == 1
  if(1) == 1
  self.in == 1
  self.true == 1
  self.if == 1
  18446744073709551616u > 0u
  -9223372036854775809 > 0
  --9223372036854775808 > 0
  1e999 > 0.0
  0X1F > 0
  1.5u > 0u
  !-1
  !-self.i
  ---self.i == -1 && -(-1) == 1 && 1 - -1 == 2
  -1.size() == 1
  '\ud800' == ''
  '\U00110000' == ''
  '\400' == ''
  '\x4' == ''
  rb'a' == b'a'
  [,].size() == {,}.size()
  [1,,].size() > 0
  [,1].size() > 0
  {1: 2, 3}.size() > 0
  self.ints[] == 1
  self.ints[1,] == 1
  self.?s.size() == 1
  self.?size() == 1
  self . ? i == self.?i
  true ? true ? true : true : true
  true ? true : false ? 1 : 2
  {true ? 1 : 2 : 3}.size() > 0
  1 < 2 == true != false in [true]
  1in[1]
  true & true
  self.i > 0 // a comment
  self.j > 0
  has(self.free)
  has(self.i.j)
  has(self.ints[0])
  has(self)
  has(self.?i)
  other.i > 0
  self.s.lenght() > 0
  self.i
  self.either
  dyn(true)
  self.?flag
  self.i == self.d
  self.i + self.d > 0.0
  self.i == 1u
  self.s == null
  self.ints == null
  self.inner == self.twin
  self.wait == null && self.?i != null
  self.i && true
  true || self.s
  !self.i
  -1u == 1u
  self.d % 2.0 == 0.0
  (self.flag ? 1 : 'a') == 1
  (self.flag ? 1 : self.either) == 1
  (self.i ? true : false)
  size(self.inner) > 0
  'a' in self.inner
  self.inner['a'] == 1
  self.ints['a'] == 1
  self.ints[0u] == 1
  self.map[1] == ''
  1 in self.words
  self.s.size(1) > 0
  contains(self.s, 'a')
  self.i.all(x, true)
  self.inner.all(x, true)
  self.ints.all(x, x)
  self.ints.all(x.y, true)
  self.ints.all(x, x, true)
  self.ints.all(__result__, true)
  self.ints.all(x)
  self.ints.existsOne(x, true)
  self.ints.all(x, true) && x > 0
  [1, 'a'].size() > 0
  [1, self.either].size() > 0
  [dyn(1), dyn('a')].size() > 0
  [[], [1]].size() > 0
  [[1], ['a']].size() > 0
  [1, null].size() > 0
  {'a': 1, 2: 1}.size() > 0
  {'a': 1, 'b': 'c'}.size() > 0
  [?1].size() > 0
  [] + [1] == [1] && {}.size() == 0 && [].map(x, x + 1) == []
  [].sum() == 0
  self.words.sum() == ''
  self.rows.isSorted()
  self.ints.join() == ''
  self.?i.orValue('a') == 1
  optional.none().orValue(1) == 1
  self.s.matches('(')
  matches(self.s, '(')
  matches('(', 'a')
  self.s.find('(') == ''
  duration('1d') > self.wait
  timestamp('2024-01-01') > self.at
  int('a') > 0
  uint(-1) > 0u
  '%d'.format(['a']) == ''
  '%s'.format([self.inner]) == ''
  '%s'.format([[self.?i]]) == ''
  '%f'.format([1]) == ''
  '%s %s'.format([1]) == ''
  '%s'.format([1, 2]) == ''
  '%q'.format([1]) == ''
  '%'.format([1]) == ''
  quantity('1') < quantity('2')
  quantity('1').sign() == 1
  quantity('1').value == 1
  ip('::').isCanonical()
  url('/') == '/'
  cel.bind(x, 1, x > 0)
  math.greatest(1, 2) == 2
  self.ints.sort() == []
  self.s.reverse() == ''
  type(self.i) == list || type(self.i) == map || type(1) != null_type
  type(self.i) == dyn`;

const LONG = [
  `${"(".repeat(300)}true${")".repeat(300)}`,
  `${"1 + ".repeat(300)}1 > 0`,
  `${"true && ".repeat(300)}true`,
  `${"true ? true : ".repeat(300)}true`,
  `self${".?inner".repeat(300)}`,
  "'a\nb' == ''",
];

const nested = (opening, closing, levels) => `${opening.repeat(levels)}true${closing.repeat(levels)}`;

/** The most levels that the server takes, and one more. */
const AT_THE_LIMIT = [0, 1].flatMap((more) => [
  [`${249 + more} parentheses`, nested("(", ")", 249 + more)],
  [`${249 + more} calls`, nested("bool(", ")", 249 + more)],
  [`${250 + more} comparisons`, nested("true == ", "", 250 + more)],
]);

export const REFUSED_RULES = [...[...SOURCES, ...LONG].map((rule) => [rule.slice(0, 80), rule]), ...AT_THE_LIMIT].map(
  ([name, rule]) => withSpec(name, { ...FIXTURE_SCHEMA, "x-kubernetes-validations": [{ rule, message: "no" }] }),
);
