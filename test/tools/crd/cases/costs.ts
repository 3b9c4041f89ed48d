// A million of each rule, so that the factor in the server's refusal spells out its estimate, up to a cost of 1,000.
import { lines, withSpec } from "./build.js";
import { FIXTURE_SCHEMA } from "./fixture.js";

const EXPRESSIONS = lines`
  self.i == 1 && self.d < 2.0 && 1 == 1
  has(self.inner.b.c) || !self.flag
  self.s == self.mode
  self.s < 'abcdefghijklmnopqrstuvwxyz'
  self.s + self.mode + 'x' != self.s
  self.long == self.long
  self.long.startsWith(self.s) && self.s.endsWith('x')
  self.s.contains(self.mode)
  self.s.matches('^[a-z]+$')
  matches(self.long, 'a')
  self.s.find('[0-9]+') + self.s.findAll('a')[0]
  self.namespace.contains('a')
  self.__namespace__.contains('a')
  self.either == self.s
  self.either.contains('abc')
  self.either + self.either
  self.wait == self.wait && self.day != self.at && self.blob == self.blob
  string(self.blob) + self.s
  bytes(self.s) + self.blob
  'a' + string(self.i)
  dyn(self.s) + 'a'
  (self.flag ? self.s : self.mode) + 'a'
  self.s in self.words && self.s in ['a', 'b'] && self.s in self.map
  self.words == self.words && self.map == self.map && self.inner == self.inner
  self.words[0] + self.map['k'] + self.map.k
  ['abc', self.s][0] + {'a': self.mode}['a']
  (self.words + self.words).all(x, true)
  (self.words + self.words).all(x, x.contains('a'))
  self.words.all(x, x.contains('abc'))
  self.words.exists(x, x == self.s)
  self.words.exists_one(x, x == self.s)
  self.words.map(x, x + x)
  self.words.map(x, x != '', x + x).all(y, y.contains('a'))
  self.words.filter(x, x != '')[0] + 'a'
  self.map.all(k, k.contains('abc') && self.map[k].contains('abc'))
  self.map.all(k, v, k.matches('a') && v.matches('a'))
  self.words.all(i, v, i == 1 && v.contains('a'))
  self.words.transformList(i, v, i > 0, v + v)
  self.map.transformMap(k, v, v + v).all(k, true)
  self.map.transformMapEntry(k, v, k != '', {v: k})
  ['abcdefghijklmnop'].all(x, self.s.contains(x))
  self.rows.all(r, r.tags.all(t, t.contains('a')))
  self.rows.all(r, r.name == '' || r.tags.all(t, r.name == ''))
  self.words.all(a, self.words.all(b, a == b))
  self.?s.orValue('') == 'abcdefghijklmnopqrstuvwxyz'
  self.?s.orValue('').contains('a')
  self.?inner.b.c == optional.of(1)
  self.?inner.value().a == 1
  self.?i.optMap(x, x + 1) == self.?inner.optFlatMap(x, x.?a)
  self.?words[0].hasValue() && self.words[?0].hasValue()
  [?self.?s].size() + size(self.long)
  self.s.lowerAscii().trim().substring(1).upperAscii() + 'a'
  self.s.charAt(1) + 'a'
  self.s.indexOf('a') + self.s.lastIndexOf('a', 1) + self.words.indexOf('a')
  self.s.replace('ab', 'c') + 'a'
  self.s.replace('ab', 'cde') + 'a'
  self.s.replace(self.mode, 'cd') + 'a'
  self.s.split(',').all(x, true)
  self.s.split(',', 2).all(x, x.contains('a'))
  self.s.split(',')[0] + 'a'
  self.words.join() + self.words.join(', ')
  self.words.map(x, x).join()
  'a long format: %s'.format([self.long])
  strings.quote(self.s) + 'a'
  self.ints.sum() + self.ints.min() + size(self.words.max())
  [1, 2].isSorted() && self.ints.map(x, x).isSorted()
  ['a'].isSorted()
  sets.contains(self.words, self.set) && sets.equivalent(self.ints, [1]) && sets.intersects(self.ints, self.ints)
  isURL(self.long) && url(self.s).getHost() == 'a'
  url(self.s) == url(self.s) && url(self.s) != url(self.mode)
  url(self.s).getQuery().all(k, true)
  isIP(self.s) && ip.isCanonical(self.s) && ip(self.s) == cidr(self.s).ip()
  ip(self.s) != ip(self.s)
  cidr(self.s).containsIP(self.s) && cidr(self.s).containsIP(ip('::')) && isCIDR(self.s)
  cidr(self.s).containsCIDR(self.s) && cidr(self.s).containsCIDR(cidr(self.s).masked())
  isQuantity(self.s) && quantity(self.s).add(1) == quantity('1')
  isSemver(self.s, true) && semver(self.s) == semver('1.0.0')
  format.dns1123Label().validate(self.s).hasValue()
  format.named('uri').value() == format.uri()
  type(self.either) == string
  type(self.i) == type(self.d)
  duration(self.s) > self.wait && int(self.s) > 0`;

const ruled = (schema, ...rules) => ({ ...schema, "x-kubernetes-validations": rules });
const times = (maxItems, items) => ({ type: "array", maxItems, items });
const TEXT = { type: "string" };
const SHORT_TEXT = { type: "string", maxLength: 25 };
const ROW = {
  type: "object",
  required: ["name", "port", "kind"],
  properties: { name: SHORT_TEXT, port: { type: "integer" }, kind: { ...TEXT, default: "a" } },
};
const DEAR = { rule: "[1, 2, 3, 4, 5, 6, 7, 8, 9].all(x, x > 0)" };

export const COSTS = [
  ...EXPRESSIONS.map((expression) =>
    withSpec(expression, times(1e6, ruled(FIXTURE_SCHEMA, { rule: `size([${expression}]) > 0` }))),
  ),
  withSpec(
    "the parts of a split text",
    times(
      1e6,
      ruled(SHORT_TEXT, {
        rule: "self.split('/', 2).all(x, x.matches('^[a-z]+$')) && self.split('/')[0].contains('a')",
      }),
    ),
  ),
  ...[ROW, TEXT, { type: "boolean" }, { ...TEXT, format: "date-time" }, { ...TEXT, format: "duration" }].flatMap(
    (item, index) => [
      withSpec(`each item of an unbounded list ${index}`, { type: "array", items: ruled(item, DEAR, DEAR) }),
      withSpec(
        `an unbounded list ${index}`,
        ruled({ type: "array", items: item }, { rule: `self.all(x, ${DEAR.rule} && ${DEAR.rule})` }),
      ),
      withSpec(
        `an unbounded map ${index}`,
        ruled({ type: "object", additionalProperties: item }, { rule: `self.all(x, ${DEAR.rule} && ${DEAR.rule})` }),
      ),
    ],
  ),
  withSpec(
    "nested bounds",
    times(1000, { type: "object", maxProperties: 200, additionalProperties: ruled(TEXT, DEAR) }),
  ),
  withSpec(
    "the total",
    times(
      3e6,
      ruled(TEXT, ...[1, 2, 3, 4, 5, 6, 7, 8].map((count) => ({ rule: `true${" && 1 == 1".repeat(count)}` }))),
    ),
  ),
  withSpec(
    "a message",
    times(
      5,
      ruled(
        TEXT,
        { rule: "true", messageExpression: "self.contains(self) ? 'a' : 'b'" },
        { rule: "true", messageExpression: "self + self" },
      ),
    ),
  ),
];
