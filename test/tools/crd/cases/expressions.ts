// Each expression is a rule that fails, so that its message shows its value or its error.
import { lines, withSpec } from "./build.js";
import { FIXTURE, FIXTURE_SCHEMA } from "./fixture.js";

const each = (texts, ...templates) =>
  texts.flatMap((text) => templates.map((template) => template.replaceAll("$", `'${text}'`)));
const words = (text) => text.split(" ");

const GROUPS = {
  literals: lines`
    [0x1F, -9223372036854775808, 007, - 3, --3]
    [1u, 0xFFu, 18446744073709551615u]
    [.5, 1e3, -1.5E-3, .5e1]
    ["a\x41\101\u00e9\U0001F600", r'a\n', R"\", '''a'b''', r"""x\"y""", '', '//']
    ['%x'.format([b'é\xff\001\n']), '%x'.format([br'\n'])]
    [?optional.none(), ?optional.of(1), (2), ?self.?i,]
    {?'a': self.?absent, 'b': 'x', ?'c': self.?namespace}
    [[?self.ints[?9]], [?self.ints[?0]]]
    1 in [?self.?i] ? 'a' : 'b'
    .self.prototype + [1].map(prototype, prototype)[0]
    !!self.flag && !(!self.flag)
    {1: 'a', 2: 'b'}[2] + {true: 'c'}[true]
    {'a': 1}['b']
    {1: 1}[2]
    ['\X41\?\"\'\377\a', '%x'.format([B'\X41\?\377']), '%x'.format([bR"\x"]), """"a""", 'a"b']
    [1 + 2 * 3 - 4, 7 - 2 - 1, 8 / 4 / 2, 2 * 7 % 4, -2 * -3, false ? 1 : true ? 2 : 3, false && false || true ? 1 : 2]`,
  "line breaks": ["'%x'.format(['''a\r\nb\rc\n'''])", "['%x'.format([r'''\r\n''']), // a\n'%x'.format([b'''\r'''])]"],
  "deep brackets": [
    `${"[{1: optional.none().or(optional.of(true ? ".repeat(10)}0${" : 0)).value()}][0][1]".repeat(10)}`,
  ],

  fields: lines`
    [self.d, self.wait, self.day, self.blob, self.either, self.holes, self.map]
    [has(self.nothing), has(self.absent), has(self.inner.b), has(self.map.k), has(self.map.z), has(self.rows[1].tags)]
    has(self.inner.b.c)
    self.nothing
    self.map.z
    [self.namespace, self.__namespace__, self.map['k']]
    self.a__dash__b__dot__c__slash__d__underscores__e
    self.ints[3]
    self.ints[-1]
    self.holes[1] + 1
    self.holes.map(x, type(x))
    [type(self.either) == string, type(self.i) == int, type(self.map), type(self.wait) == google.protobuf.Duration, type(type(1)), type(null), type(optional.none())]
    self.either == 50 || self.either.endsWith('%')
    self.either < 100
    size(self.either)
    self.either.x
    self.either['x']
    [dyn(self.either[?0].hasValue()), self.either.orValue(1)]
    [1][self.either]
    has(self.either.x)
    self.either.all(x, true)
    self.either ? 1 : 2
    [self.set == ['q', 'p'], ['q', 'p'] == self.set, self.set + ['q', 'r'], ['q'] + self.set, self.words == ['a', 'b']]
    [self.rows[0] == self.rows[1], self.rows[0] in self.rows, self.inner == null, self.map == {'k': 'v'}, {'k': 'w'} == self.map, 'k' in self.map]`,
  arithmetic: lines`
    [7 / -2, -7 % 2, 2 * 3 - 1, 5u / 2u, 5u % 2u, 1.0 / 0.0, 0.5 * 3.0 - 1.0 + 2.0, -self.d, -self.i]
    self.big + 1
    self.big * 2
    -(-self.big - 1)
    (-self.big - 1) / -1
    (-self.big - 1) % -1
    self.i % 0
    uint(self.i) - 8u
    [1 < 1.5, 2u >= 2, self.d > 1, self.big < 9223372036854775808.0, dyn(1) == 1.0, dyn(1u) == 1, dyn('1') == 1, false < true]
    ['a' < 'b', '😀' > '\uffff', b'a' < b'ab', b'b' <= b'a', b'a' + b'b' == b'ab', null == null, [1] != [1, 2]]
    0.0 / 0.0 == 0.0 / 0.0
    0.0 / 0.0 < 1.0
    [1 / 0 > 0 || true, false && 1 / 0 > 0, 1 / 0 > 0 && false]
    1 / 0 > 0 || self.absent == '' || false`,
  conversions: [
    ...lines`
      [int(2.9), int(-2.9), int(5u), uint(2.5), double(3), double(3u), int(self.day), int(self.wait), timestamp(86400), bytes('é').size()]
      [string(1.0), string(1e6), string(123456.5), string(0.00001), string(1u), string(true), string(self.blob), string(self.wait), string(duration('1.5ms')), string(duration('1ns'))]
      string(self.at)
      string(self.at + duration('1h'))
      int(self.d * 1e19)
      uint(-self.i)
      uint(-self.d)
      int(uint(self.big) + 1u)
      string(self.blob + b'\xff')
      timestamp(self.big)`,
    ...each(
      words("12 +12 -0 1.5 0x10 1_000 9223372036854775808 1e3 inf NaN 1e999"),
      "int('' + $)",
      "uint('' + $)",
      "double('' + $)",
    ),
    ...each(
      words(
        "0x1p-2 -0X1.8P1 0x.8p1 0x1.p0 0x.p0 0x1 0x1.8 0x_1_fp1_0 0x1_.8p0 0x1p_1 0x1p1_f 0x0p9999 0x1p1024 0x.0001p1030 0x1000p-1080 0x1p-1075 0x1.01p-1075 0x1.00000000000008p0 0x1.000000000000080000001p0 0x1.fffffffffffff8p1023 0x1p-99999999999999999999",
      ),
      "string(double('' + $))",
    ),
    ...["1.$1", "0.$25e1202", "$7", "1$", "0x$1.$1p1", "9007199254740993.$1"].map(
      (text) =>
        `string(double('${text}'.replace('$', '##########'.replace('#', '@@@@@@@@@@').replace('@', '000000000000'))))`,
    ),
    ...each(words("t TRUE False 0 yes"), "bool('' + $)"),
    ...each(words("1h1.5s -0.5m 0 1d 3000000h"), "duration('' + $)"),
    ...each(
      words("2024-01-01T1:02:03Z 2024-01-01T00:00:00,5Z 2024-01-01 2024-01-01t00:00:00z 0000-01-01T00:00:00Z"),
      "timestamp('' + $)",
    ),
  ],
  times: [
    ...words(
      "getFullYear getMonth getDayOfYear getDayOfMonth getDate getDayOfWeek getHours getMinutes getSeconds getMilliseconds",
    ).map(
      (name) =>
        `[self.at.${name}(), self.at.${name}('-03:30'), self.at.${name}('America/New_York'), self.at.${name}('UTC')]`,
    ),
    ...lines`
      [self.wait.getHours(), self.wait.getMinutes(), self.wait.getSeconds(), duration('1.5s').getMilliseconds()]
      [self.at - self.day, self.day + self.wait, self.wait + self.day, self.day - self.wait, self.wait - self.wait + self.wait, self.at > self.day]
      self.at.getHours('Nowhere/Else')
      timestamp('9999-12-31T00:00:00Z') + self.wait
      timestamp('0001-01-01T00:00:00Z') - self.day`,
  ],
  macros: lines`
    [self.ints.all(x, x > 0), self.ints.exists(x, x > 2), self.ints.exists_one(x, x > 1), [].all(x, false), self.map.all(k, k == 'k')]
    [self.ints.map(x, x * 2), self.ints.map(x, x > 1, -x), self.ints.filter(x, x != 1), self.map.map(k, k + k)]
    [self.ints.all(i, v, i < v), self.ints.exists(i, v, i == v), self.ints.existsOne(i, v, i == 0), self.map.exists_one(k, v, v == 'v')]
    [self.ints.transformList(i, v, i * v), self.ints.transformList(i, v, i > 0, v), self.ints.transformMap(i, v, v), self.map.transformMap(k, v, k == '', v)]
    [self.map.transformMapEntry(k, v, {v: k}), self.ints.transformMapEntry(i, v, v > 1, {v: i})]
    self.ints.transformMapEntry(i, v, {'same': v})
    [[0, 1].all(x, 1 / x > 1), [0, 1].exists(x, 1 / x == 1)]
    [0, 1].all(x, 1 / x == 1)
    [1, 0].exists_one(x, 1 / x == 1)
    self.rows.map(x, x.tags)
    [[1, 2]].map(x, x.map(x, x + 1) + x)
    [1].map(self, self + 1)`,
  optionals: lines`
    [self.?absent.hasValue(), self.?inner.b.c.orValue(5), self.?inner.a.value(), self.map[?'z'].or(self.map[?'k']).value(), self.?ints[1].value(), self.?map[?'z'].hasValue()]
    [has(self.?inner.a), has(self.?inner.b.c), self.?nothing.hasValue(), optional.of(1) == optional.of(1), optional.of(1) != optional.none()]
    [self.?i.optMap(x, x + 1).value(), self.?absent.optMap(x, x).hasValue(), self.?inner.optFlatMap(x, x.?b).hasValue(), optional.of(1).orValue(1 / 0)]
    [dyn(0), dyn(''), dyn([]), dyn({}), dyn(0.0), dyn(0u), dyn(false), dyn(null), dyn(b''), dyn(duration('0s')), dyn(timestamp(0)), dyn(1), dyn('a')].map(x, optional.ofNonZeroValue(x).hasValue())
    [self.ints.first().value(), self.ints.last().value(), [].first().hasValue(), optional.unwrap([self.?absent, self.?namespace]), [self.?i].unwrapOpt()]
    self.?absent.value()`,
  strings: lines`
    [size(self.s), self.s.charAt(6), self.s.charAt(13), self.s.substring(6), self.s.substring(1, 7), self.s.upperAscii(), 'ÀB'.lowerAscii(), ' \u0085a\ufeff'.trim().size()]
    [self.s.indexOf('w'), self.s.indexOf('l', 4), self.s.lastIndexOf('l'), self.s.lastIndexOf('l', 10), self.s.indexOf('z'), 'a'.indexOf('', 5), 'ab'.lastIndexOf(''), 'a'.indexOf('a', 1), 'a'.lastIndexOf('a', 1), ''.lastIndexOf('a')]
    self.s.charAt(14)
    self.s.indexOf('a', -1)
    self.s.substring(3, 2)
    self.s.substring(0, 20)
    self.s.substring(-1)
    ['a,b,c'.split(','), 'a,b,c'.split(',', 2), 'a,b'.split(',', 0), 'a,b'.split(',', -1), 'a😀c'.split('', 2), ''.split(','), ''.split('')]
    ['aaa'.replace('a', '$&'), 'aaa'.replace('a', 'b', 2), 'aaa'.replace('a', 'b', 0), 'a😀'.replace('', '-'), 'ab'.replace('', '-', 2), ''.replace('', '-')]
    [self.words.join(), self.words.join('-'), strings.quote('a"\\\té'), self.s.contains('😀'), self.s.startsWith('hé'), self.s.endsWith('x')]
    [self.s.matches('^h.llo . '), matches('a', '(?i)A'), 'a1b22'.find('[0-9]+'), 'a'.find('x'), 'a1b22'.findAll('[0-9]+'), 'a1b2'.findAll('[0-9]', 1), 'ab'.findAll('x*'), 'a'.findAll('a', 0)]
    'a'.matches('(' + self.__namespace__)
    'a'.find('(' + self.__namespace__)
    '%d %b %b %o %x %X %x %s%%'.format([-5, 5u, true, 8, -255, 'é', b'a', 1.5])
    '%f %.2f %.0f %.0f %.1f %f %f'.format([1234567.891, 0.125, 2.5, 3.5, -0.04, 'NaN', -1.0 / 0.0])
    '%e %.2e %e'.format([1234.5, 0.00012345, 0.0])
    '%s'.format([{'b': [1.5, 'x\n', b'y', null, 2u, 1.0 / 0.0], 'a': self.wait, 1: self.day, true: int}])
    '%d'.format([self.either])
    '%f'.format([self.s])
    ('%' + self.__namespace__).format([1])
    ('%s %s' + self.__namespace__).format([1])
    ('%s' + self.__namespace__).format([1, 2])
    '%s'.format([dyn(self.?i)])`,
  lists: lines`
    [self.ints.isSorted(), self.set.isSorted(), self.ints.sum(), [0.5, 1.0].sum(), [1u].sum(), [self.wait, self.wait].sum(), self.ints.filter(x, false).sum(), [1.0].filter(x, false).sum()]
    [self.ints.min(), self.words.max(), [self.at, self.day].min(), [1, 2, 1].indexOf(1), [1, 2, 1].lastIndexOf(1), self.words.indexOf('z')]
    self.ints.filter(x, false).min()
    [self.big, 1].sum()
    [self.either].sum()
    self.holes.filter(x, type(x) != int).isSorted()
    [sets.contains(self.ints, [1, 1]), sets.contains([], [1]), sets.equivalent([1, 2], [2, 1, 1]), sets.equivalent([1], [1, 2]), sets.intersects(self.words, ['a']), sets.intersects([[1]], [[2]])]`,
  urls: [
    ...each(
      [
        ...words(
          "HTTPS://u:p@Example.COM:443/a%2Fb/é?x=1&x=a+b&y&z=%zz&w;v=1#top /only/path http://[::1]:80 http://h: mailto:a@b //host/p relative http://h/#%zz http://h#top",
        ),
        "http://h/a b",
      ],
      "[url($).getScheme(), url($).getHost(), url($).getHostname(), url($).getPort(), url($).getEscapedPath(), url($).getQuery()]",
      "isURL($)",
    ),
    "[url('HTTP://a') == url('http://a'), url('http://a') == url('http://a/')]",
  ],
  addresses: [
    ...each(
      words(
        "0.0.0.0 127.1.1.1 169.254.0.1 224.0.0.9 224.0.1.1 255.255.255.255 10.0.0.1 :: ::1 FE80::1 ff12::1 ff05::1 1:0:0:2:0:0:0:3 1:0:2:3:4:5:6:7 ::1.2.3.4",
      ),
      "[string(ip($)), ip.isCanonical($), ip($).family(), ip($).isUnspecified(), ip($).isLoopback(), ip($).isLinkLocalUnicast(), ip($).isLinkLocalMulticast(), ip($).isGlobalUnicast()]",
    ),
    ...each(words("01.2.3.4 fe80::1%eth0 ::ffff:1.2.3.4 1.2.3.4%x"), "isIP($)", "string(ip($))"),
    ...each(
      words("10.1.2.3/8 fd00::1/64 0.0.0.0/0 10.0.0.0/08 10.0.0.0/33 10.0.0.0 ::ffff:1.2.3.4/120"),
      "isCIDR($)",
      "[string(cidr($).masked()), string(cidr($).ip()), cidr($).prefixLength(), cidr($) == cidr($).masked()]",
    ),
    ...lines`
      [cidr('10.0.0.1/8').containsIP('10.9.9.9'), cidr('10.0.0.0/8').containsIP(ip('11.0.0.0')), cidr('::/0').containsIP('1.2.3.4'), ip('::1') == ip('0::1'), type(ip('::')) == net.IP]
      [cidr('10.0.0.0/8').containsCIDR('10.1.0.0/16'), cidr('10.0.0.0/16').containsCIDR(cidr('10.0.0.0/8'))]
      cidr('10.0.0.0/8').containsIP('ten')
      cidr('10.0.0.0/8').containsCIDR('ten')`,
  ],
  quantities: [
    ...each(
      [
        "",
        "1 Gi",
        ...words(
          "1 -5k 1000m 1.0 1.5k 1.5Gi 8Gi 100Ti 1Pi 9Ei 1e3 1E 10E 1e-2 0.1n 5. .5 + . Gi m 1K 1ki 1mb 1e 1e1.5 1234567890123456789 0m 1Mi5 007",
        ),
      ],
      "isQuantity($) ? [dyn(quantity($).isInteger()), dyn(sign(quantity($))), dyn('%.3f'.format([quantity($).asApproximateFloat()]))] : [dyn(sign(quantity($)))]",
    ),
    ...lines`
      [quantity('1Gi').add(quantity('1Ki')).sub(24).asInteger(), quantity('1k').add(1).sub(quantity('1')).asInteger(), quantity('500m').add(quantity('500m')).isInteger()]
      [quantity('1k') == quantity('1000'), quantity('1Ki').isGreaterThan(quantity('1k')), quantity('1n').isLessThan(quantity('0.1n')), quantity('1').compareTo(quantity('2'))]
      quantity('1.5').asInteger()
      ['700m', '0.7', '1.1Ki', '3e-7'].map(text, string(quantity(text).asApproximateFloat()))`,
  ],
  versions: [
    ...each(
      [
        "",
        ...words(
          "1.2.3 v1.2.3 1.2 v1 01.02.03 1.2.3-rc.1+b.01 1.2.3-01 1.2.3- 1.2.3+ 1.2.3-a_b 1.2.x 1..3 1.2-rc 1.2.3.4 1.2.00-x 99999999999999999999.0.0",
        ),
      ],
      "[semver($).major(), semver($).minor(), semver($).patch()]",
      "[isSemver($), isSemver($, true)]",
      "semver($, true).patch()",
    ),
    "['1.0.0-1', '1.0.0-rc.2', '1.0.0-rc.10', '1.0.0-rc.10.a', '1.0.0-rc.x', '1.0.0', '0.10.0'].map(v, semver(v).compareTo(semver('1.0.0-rc.10+x')))",
    "semver('1.0.0-9007199254740993').compareTo(semver('1.0.0-9007199254740992'))",
    `semver('1.0.0-${"a".repeat(300)}').compareTo(semver('1.0.0-b'))`,
    ...each(["1.0.0-18446744073709551615", "1.0.0-18446744073709551616"], "semver($).compareTo(semver('1.0.0--'))"),
    "[semver('1.0.0+a') == semver('1.0.0+b'), semver('1.10.0').isGreaterThan(semver('1.9.0')), semver('1.0.0').isLessThan(semver('1.0.0'))]",
  ],
  "named formats": [
    ...words(
      "dns1123Label dns1123Subdomain dns1035Label dns1123LabelPrefix dns1123SubdomainPrefix dns1035LabelPrefix qualifiedName labelValue uri uuid byte date datetime",
    ).map(
      (name) => `['', '1a', 'a.b', 'a-', 'A/b', '2024-01-01'].map(text, format.${name}().validate(text).orValue([]))`,
    ),
    "[format.named('uuid').value() == format.uuid(), format.named('other').hasValue()]",
  ],
};

function toRule(expression) {
  const message = expression.replaceAll(/[\r\n]/g, " ");
  const messageExpression = `'%s => %s'.format([${JSON.stringify(message)}, dyn(${expression})])`;
  return {
    rule: `'%d'.format([size([${expression}])]) == ''`,
    message,
    messageExpression,
  };
}

export const EXPRESSIONS = Object.entries(GROUPS).map(([name, expressions]) =>
  withSpec(name, { ...FIXTURE_SCHEMA, "x-kubernetes-validations": expressions.map(toRule) }, [FIXTURE]),
);
