// The answers are those of Go 1.26 with Sprig 3.3.
import { FAILS, rendersAsGo } from "./support.js";

rendersAsGo("logic and defaults", [
  [
    '{{ and 1 "" (fail "no") | quote }} {{ or 0 .app (fail "no") }} {{ 2 | and 1 }} {{ not .none }} {{ empty 0 }}',
    '"" shop 2 true true',
  ],
  [
    '{{ eq .count 1 2 }} {{ eq .none "a" }} {{ eq .none .absent }} {{ ne "a" "b" }} {{ eq (concat) list }} {{ eq true true }}',
    "true false true true false true",
  ],
  [
    '{{ lt 1 .count }} {{ le 1.5 1.5 }} {{ gt "😀" "ﬁ" }} {{ ge 1 2 }} {{ gt (float64 "nan") 1.0 }}',
    "true true true false true",
  ],
  ["{{ eq .share 1 }}", FAILS],
  ["{{ eq .ports .ports }}", FAILS],
  ["{{ lt .none 1 }}", FAILS],
  ["{{ lt true false }}", FAILS],
  ['{{ eq "a" true }}', FAILS],
  [
    '{{ default 1 false }} {{ default 1 2 }} {{ coalesce 0 "" 3 }} {{ coalesce }} {{ all 1 0 }} {{ any 0 1 }} {{ ternary 1 2 false }}',
    "1 2 3 <no value> false true 2",
  ],
  [
    '{{ deepEqual .pod (deepCopy .pod) }} {{ deepEqual .count 2 }} {{ deepEqual (dict "a" nil) (dict "b" nil) }} {{ deepEqual .ports (rest .ports) }}',
    "true false false false",
  ],
  [
    '{{ deepEqual (semver "1.0.0") (semver "1.0.0") }} {{ deepEqual dict .pod }} {{ deepEqual 1.5 2.5 }}',
    "true false false",
  ],
  ['{{ fail "no" }}', FAILS],
]);

rendersAsGo("len and index", [
  [
    '{{ len "é😀日" }} {{ len .ports }} {{ len .pod }} {{ index .ports 1 }} {{ index .pod "spec" "node" }} {{ index "é" 1 }} {{ index .pod "x" }}',
    "9 2 1 8443 n1 169 <no value>",
  ],
  ['{{ index (split "," "a") "x" | quote }}', '""'],
  ["{{ len .none }}", FAILS],
  ["{{ len 1 }}", FAILS],
  ["{{ index .ports 2 }}", FAILS],
  ["{{ index .ports 0.0 }}", FAILS],
  ["{{ index .pod 1 }}", FAILS],
  ['{{ index .pod "x" "y" }}', FAILS],
  ["{{ index .none }}", FAILS],
  ["{{ call .app }}", FAILS],
]);

rendersAsGo("strings", [
  [
    String.raw`{{ quote 1 nil "a\n" }} {{ squote "it's" }} {{ cat "a" nil 2 }} {{ join "-" .ports }} {{ join "-" "a" }} {{ hello }}`,
    String.raw`"1" "a\n" 'it's' a 2 8080-8443 a Hello!`,
  ],
  [
    String.raw`{{ indent 2 "a\n\nb" | quote }} {{ nindent 1 "" | quote }} {{ repeat 2 "ab" }} {{ plural "a" "b" 2 }}`,
    String.raw`"  a\n  \n  b" "\n " abab b`,
  ],
  ['{{ indent -1 "a" }}', FAILS],
  [
    String.raw`{{ trim "\u0085 a\ufeff\n" | quote }} {{ trimAll "😀-" "😀-a-b😀" }} {{ trimPrefix "a" "aab" }} {{ trimSuffix "b" "abb" }} {{ nospace " a\tb" }}`,
    String.raw`"a\ufeff" a-b ab ab ab`,
  ],
  [
    '{{ trunc 1 "é" | quote }} {{ trunc -2 "abc" }} {{ trunc 1 "é" }}{{ trunc -1 "é" }} {{ substr 1 -1 "abc" }} {{ substr -1 2 "abc" }} {{ trunc 7 "日😀x" }}',
    String.raw`"\xc3" bc é bc ab 日😀`,
  ],
  ['{{ substr 2 1 "abc" }}', FAILS],
  [
    '{{ contains "b" "abc" }} {{ hasPrefix "b" "abc" }} {{ hasSuffix "c" "abc" }} {{ replace "a" "$&" "aba" }} {{ replace "" "-" "a😀" }}',
    "true false true $&b$& -a-😀-",
  ],
  [
    '{{ splitList "" "a😀" }} {{ splitList "," "" | len }} {{ split "," "a,b" }} {{ splitn "," 2 "a,b,c" }} {{ splitn "," 0 "a" }}',
    "[a 😀] 1 map[_0:a _1:b] map[_0:a _1:b,c] map[]",
  ],
]);

rendersAsGo("case and wrapping", [
  [
    '{{ upper "ßéᾳ" }} {{ lower "ΑΣ İ" }} {{ upper "a" }} {{ lower "A" }} {{ title "ǆa b-c_d é" }} {{ untitle "AB CD" }} {{ swapcase "aB é cd" }}',
    "ßÉᾼ ασ i A a ǅa B-C_d É aB cD Ab É CD",
  ],
  [
    '{{ snakecase "maxHTTPConns2" }} {{ snakecase "i18nText" }} {{ kebabcase "Top 10.x=日" }} {{ snakecase "2xlargeNode" }} {{ camelcase "_a-b  c_" }}',
    "max_http_conns2 i_18n_text top-10.x-=日 2xlarge_node _AB C_",
  ],
  [
    '{{ abbrev 5 "abcdefg" }} {{ abbrev 3 "abcdefg" }} {{ abbrevboth 5 8 "abcdefghijklmn" }} {{ abbrevboth 1 5 "abcdefg" }} {{ initials " ab cd" }}',
    "ab... abcdefg ...fg... abcdefg ac",
  ],
  [
    '{{ wrap 4 "ab  cd efghij k lmnopq" | quote }} {{ wrapWith 3 "/" "abcde f g" }}',
    String.raw`"ab \ncd\nefghij\nk\nlmnopq" abc/de/f g`,
  ],
]);

rendersAsGo("patterns", [
  [
    String.raw`{{ regexMatch "(?i)^A" "ab" }} {{ regexMatch "(" "" }} {{ regexFind "\\d+" "a12" }} {{ regexFind "x" "a" | quote }} {{ regexQuoteMeta "a.b-[c]" }}`,
    String.raw`true false 12 "" a\.b-\[c\]`,
  ],
  [
    '{{ regexFindAll "a" "aaa" 2 }} {{ regexFindAll "x" "a" -1 | toJson }} {{ regexSplit "," "a,b,c" 2 }} {{ regexSplit "" "ab" -1 }} {{ regexSplit "," "" -1 | len }} {{ regexSplit "," "a" 0 | toJson }}',
    "[a a] null [a b,c] [a b] 1 null",
  ],
  [
    '{{ regexReplaceAll "(?P<k>a)(b)?" "ab a" "[${k}$2$$$1x$]" }} {{ regexReplaceAllLiteral "a*" "baac" "$0" }}',
    "[ab$$] [a$$] $0b$0c$0",
  ],
  ['{{ mustRegexMatch "(" "" }}', FAILS],
  ['{{ regexFind "(?=a)" "" }}', FAILS],
]);

rendersAsGo("lists", [
  [
    "{{ append .ports 1 }} {{ prepend .ports 1 }} {{ first .ports }} {{ last list }} {{ rest .ports }} {{ initial .ports }} {{ reverse .ports }} {{ rest list | toJson }}",
    "[8080 8443 1] [1 8080 8443] 8080 <no value> [8443] [8080] [8443 8080] null",
  ],
  [
    '{{ compact (list 0 1 "") }} {{ uniq (list 1 1 (int64 1) "1" "1" list list) }} {{ without (list 1 2) 1 }} {{ has 8080 .ports }} {{ has (int64 8080) .ports }} {{ has 1 nil }}',
    "[1] [1 1 1 []] [2] false true false",
  ],
  [
    '{{ slice .ports 1 }} {{ slice (until 4) 1 "3" | typeOf }} {{ slice list }} {{ chunk 2 (until 3) }} {{ concat .ports (list .ports) }} {{ mustPush (tuple) 1 }}',
    "[8443] []int <no value> [[0 1] [2]] [8080 8443 [8080 8443]] [1]",
  ],
  [
    '{{ $l := splitList "," "b,a" }}{{ sortAlpha $l }}{{ $l }} {{ sortAlpha (list 9 10 nil) }} {{ sortAlpha nil }} {{ toStrings .ports | typeOf }}',
    "[a b][a b] [10 9] [<nil>] []string",
  ],
  [
    "{{ until -2 }} {{ untilStep 1 6 2 }} {{ untilStep 1 6 0 }} {{ seq 3 }}|{{ seq 2 0 }}|{{ seq 0 2 4 }}|{{ seq }}",
    "[0 -1] [1 3 5] [] 1 2 3|2 1 0|0 2 4|",
  ],
  ["{{ first .none }}", FAILS],
  ['{{ append "a" 1 }}', FAILS],
  ["{{ slice .ports 2 1 }}", FAILS],
  ["{{ chunk 0 .ports }}", FAILS],
]);

rendersAsGo("maps", [
  [
    '{{ dict 1 2 "a" }} {{ get .pod "x" | quote }} {{ get . "none" }} {{ hasKey . "none" }} {{ keys .pod.spec .pod }} {{ values .pod.spec }}',
    'map[1:2 a:] "" <no value> true [node spec] [n1]',
  ],
  [
    '{{ pick . "app" "x" }} {{ omit .pod "spec" }} {{ pluck "node" .pod .pod.spec }} {{ dig "spec" "node" 0 .pod }} {{ dig "x" "y" 0 .pod }}',
    "map[app:shop] map[] [n1] n1 0",
  ],
  [
    '{{ $_ := set .pod.spec "k" 1 }}{{ $_ := unset .pod.spec "node" }}{{ .pod }} {{ .pod.spec.node }}',
    "map[spec:map[k:1]] <no value>",
  ],
  [
    '{{ merge (dict "a" 0 "b" 1 "m" (dict "x" 1)) (dict "a" 2 "b" 2 "n" nil "m" (dict "y" 2)) }} {{ merge .absent .pod }}',
    "map[a:2 b:1 m:map[x:1 y:2]] map[spec:map[node:n1]]",
  ],
  [
    '{{ mergeOverwrite (dict "a" 1 "b" 1 "m" (dict "x" 1)) (dict "a" nil "b" 0 "m" dict) }}',
    "map[a:<nil> b:0 m:map[x:1]]",
  ],
  [
    '{{ $copy := deepCopy (list .pod) }}{{ $_ := set (first $copy).spec "node" 1 }}{{ .pod }}',
    "map[spec:map[node:n1]]",
  ],
  ['{{ set .absent "a" 1 }}', FAILS],
  ['{{ dig "app" "x" 0 . }}', FAILS],
  ["{{ dig 0 . }}", FAILS],
  ["{{ dig 1 0 . }}", FAILS],
  ["{{ deepCopy .none }}", FAILS],
]);

rendersAsGo("conversions and arithmetic", [
  [
    '{{ int "0x10" }} {{ int "010" }} {{ int "-2.9" }} {{ int "1k" }} {{ int true }} {{ int64 1e30 }} {{ float64 "1e2" }} {{ float64 .count }} {{ float64 true }} {{ float64 "x" }}',
    "16 8 -2 0 1 -9223372036854775808 100 2 1 0",
  ],
  [
    '{{ atoi "010" }} {{ atoi "1x" }} {{ atoi "x" }} {{ atoi "-99999999999999999999" }} {{ toDecimal 17 }} {{ toDecimal "7777777777777777777777" }} {{ toString nil }}',
    "10 0 0 -9223372036854775808 15 0 <nil>",
  ],
  [
    '{{ range list nil 1 .count .share "" true .ports .pod (semver "1") }}{{ kindOf . }}/{{ typeOf . }} {{ end }}',
    "invalid/<nil> int/int int64/int64 float64/float64 string/string bool/bool slice/[]interface {} map/map[string]interface {} ptr/*semver.Version ",
  ],
  ['{{ typeIs "int" 1 }} {{ kindIs "map" 1 }} {{ typeIsLike "semver.Version" (semver "1") }}', "true false true"],
  [
    '{{ add 1 "2" 3.9 }} {{ add1 9223372036854775807 }} {{ sub 1 3 }} {{ mul 2 3 4 }} {{ div -7 2 }} {{ mod -7 2 }} {{ max 1 3 2 }} {{ min 2 1 3 }}',
    "6 -9223372036854775808 -2 24 -3 -1 3 1",
  ],
  [
    "{{ addf 0.1 0.2 }} {{ add1f 0.7 }} {{ subf 1 0.9 }} {{ mulf 1.1 3 }} {{ divf 2 3 }} {{ maxf 1 1.5 }} {{ minf 1 0.5 }}",
    "0.3 1.7 0.1 3.3 0.6666666666666667 1.5 0.5",
  ],
  ["{{ floor -1.5 }} {{ ceil 1.2 }} {{ round 2.345 2 }} {{ round -2.1 0 }} {{ round 1250 -2 }}", "-2 2 2.35 -3 1300"],
  ["{{ div 1 0 }}", FAILS],
  ["{{ divf 1 0 }}", FAILS],
]);

rendersAsGo("JSON and YAML", [
  [
    String.raw`{{ dict "9" "<\u2028\xff" "10" (list 1e21 -0.0 nil 9007199254740993) "a" "\\ud800" | toJson }} {{ toRawJson "<&" }} {{ toPrettyJson .pod }}`,
    '{"10":[1e+21,-0,null,9007199254740993],"9":"\\u003c\\u2028\\ufffd","a":"\\\\ud800"} "<&" {\n  "spec": {\n    "node": "n1"\n  }\n}',
  ],
  [
    '{{ toJson (float64 "nan") | quote }} {{ fromJson "[2000000]" }} {{ fromJson "{" }} {{ mustFromJson "1" | typeOf }} {{ semver "v1" | mustToJson }}',
    '"" [2e+06] <no value> float64 "1.0.0"',
  ],
  ['{{ mustToJson (float64 "inf") }}', FAILS],
  ['{{ mustFromJson "a" }}', FAILS],
  [
    '{{ toYaml (dict "n10" .ports "n9" .pod "no" "1.0") }}',
    'n9:\n  spec:\n    node: n1\nn10:\n- 8080\n- 8443\n"no": "1.0"',
  ],
  [
    String.raw`{{ fromYaml "a: on\nb: 010" }} {{ fromYaml "" }} {{ fromYaml "[1]" | keys }} {{ fromYaml "a: [" | keys }} {{ fromYaml "a: ._5" }}`,
    "map[a:true b:8] map[] [Error] [Error] map[a:._5]",
  ],
]);

rendersAsGo("encodings", [
  [
    String.raw`{{ b64enc "é!?" }} {{ b64dec "w6kh\nPw==" }} {{ b64dec "/w==" | quote }} {{ b32enc "é!" }} {{ b32dec "YOUSC===" }} {{ adler32sum "kwhen" }}`,
    String.raw`w6khPw== é!? "\xff" YOUSC=== é! 107479582`,
  ],
  [
    '{{ range list "a" "ab!" "ab=" "ab=c" "abc=d" }}{{ b64dec . | trimPrefix "illegal base64 data at input byte" }}{{ end }}',
    " 0 2 3 2 4",
  ],
  [
    '{{ range list "A" "AB!" "AB=" "AB==A===" "ABC=====" }}{{ b32dec . | trimPrefix "illegal base32 data at input byte" }}{{ end }}',
    " 0 2 3 3 3",
  ],
]);

rendersAsGo("versions", [
  [
    '{{ $v := semver "v1.2-rc.1+b" }}{{ $v }} {{ $v.Major }} {{ $v.Patch | typeOf }} {{ $v.Prerelease }} {{ $v.Metadata }} {{ $v.Original }} {{ $v.String }}',
    "1.2.0-rc.1+b 1 uint64 rc.1 b v1.2-rc.1+b 1.2.0-rc.1+b",
  ],
  [
    '{{ $v := semver "v1.2.3-a" }}{{ $v.IncMajor }} {{ $v.IncMinor.Minor }} {{ $v.IncPatch }} {{ $v.SetPrerelease "b" }} {{ "m" | $v.SetMetadata }}',
    "2.0.0 3 1.2.3 1.2.3-b 1.2.3-a+m",
  ],
  [
    '{{ $v := semver "1.0.0-a.2" }}{{ range list "1.0.0" "1.0.0-a" "1.0.0-a.10" "1.0.0-a.b" "1.0.0-1" "1.0.0-a.2+x" "1.0.0-b" }}{{ $v.Compare (semver .) }} {{ end }}',
    "-1 1 -1 -1 1 0 -1 ",
  ],
  [
    '{{ $v := semver "1" }}{{ $v.Equal $v }} {{ $v.LessThan $v }} {{ $v.LessThanEqual $v }} {{ $v.GreaterThan $v }} {{ $v.GreaterThanEqual $v }}',
    "true false true false true",
  ],
  [
    '{{ range list "1.4" "=1.4.1" "~1.3" "~>1" "^1.2" "^0.4" ">1.4" ">1.4.1" "<=1.4" "=<1.4.1" "<1.4" "!=1.4" "!=1.4.1" "*" "1.x" "~0.0.0" }}{{ semverCompare . "1.4.2" }} {{ end }}',
    "true false false true true false false true true false false false true true true true ",
  ],
  [
    '{{ range list ">=1.4" ">=1.4-0" "1.3-0 - 1.5" ">1, <1.2 || >= 1.4.0-0 <2" }}{{ semverCompare . "v1.4.2-gke.1" }} {{ end }}',
    "false true true true ",
  ],
  [
    '{{ semverCompare "^0.0.3" "0.0.4" }} {{ semverCompare "^0.0" "0.0.4" }} {{ semverCompare "^0" "0.4.0" }}',
    "false true true",
  ],
  ['{{ semverCompare ">=1 ||" "1" }}', FAILS],
  ['{{ semverCompare ">=1" "latest" }}', FAILS],
  ['{{ semver "1.0.0-01" }}', FAILS],
  ['{{ semver "18446744073709551616" }}', FAILS],
  ['{{ (semver "1").Equal "1" }}', FAILS],
  ['{{ (semver "1").SetPrerelease "a+b" }}', FAILS],
  ['{{ (semver "1").Mayor }}', FAILS],
  ['{{ (semver "1").IncMinor.Original }}', FAILS],
  ['{{ (semver "1").IncMinor.Equal (semver "1") }}', FAILS],
  ['{{ (semver "1").Equal (semver "1").IncMinor }}', FAILS],
]);

rendersAsGo("paths and URLs", [
  [
    '{{ base "/a/b/" }} {{ base "/" }} {{ base "" }} {{ dir "/a/b" }} {{ ext "a.b/c" | quote }} {{ ext "a.b.c" }} {{ clean "/../a/./b/.." }} {{ clean "../.." }} {{ osIsAbs "/" }}',
    'b / . /a "" .c /a ../.. true',
  ],
  [
    '{{ $u := urlParse "HTTP://a%20b:p@[::1]:80/x%20y?q#f%21" }}{{ $u }} {{ urlJoin $u }}',
    "map[fragment:f! host:[::1]:80 hostname:::1 opaque: path:/x y query:q scheme:http userinfo:a%20b:p] http://a%20b:p@[::1]:80/x%20y?q#f!",
  ],
  [
    '{{ urlParse "mailto:a@b" | urlJoin }} {{ urlParse "a/b" | urlJoin }} {{ urlJoin (dict "path" "a:b") }} {{ urlJoin (dict "host" "h" "path" "é") }}',
    "mailto:a@b a/b ./a:b //h/%C3%A9",
  ],
  ['{{ urlParse "1:2" }}', FAILS],
  ['{{ urlParse "/%zz" }}', FAILS],
  ['{{ urlParse "//h:x" }}', FAILS],
  ['{{ urlParse "//a b" }}', FAILS],
  ['{{ urlParse "//[x" }}', FAILS],
  ['{{ urlParse "//a b@h" }}', FAILS],
  [String.raw`{{ urlParse "\n" }}`, FAILS],
  ['{{ urlJoin (dict "path" 1) }}', FAILS],
]);

rendersAsGo("dates", [
  [
    '{{ date "Monday Mon January Jan 2006 06 01 1 02 _2 002 __2 15 03 3 04 05 PM pm .000 .99 MST Z07 -07:00:00" 1000000000 }}',
    "Sunday Sun September Sep 2001 01 09 9 09  9 252 252 01 01 1 46 40 AM am .000  UTC Z +00:00:00",
  ],
  [
    '{{ dateInZone "15:04 -0700" 1000000000 "Europe/Oslo" }} {{ htmlDateInZone 0 "America/Lima" }} {{ dateInZone "15" 0 "Nowhere" }} {{ htmlDate -1 }}',
    "03:46 +0200 1969-12-31 00 1969-12-31",
  ],
  [
    '{{ $t := toDate "2006-01-02T15:04:05Z07:00" "2031-02-03T04:05:06.5-01:30" }}{{ $t }} {{ toJson $t }} {{ unixEpoch $t }} {{ $t.Unix }} {{ $t.UTC.Format "15h" }}',
    '2031-02-03 04:05:06.5 -0130 -0130 "2031-02-03T04:05:06.5-01:30" 1927863306 1927863306 05h',
  ],
  [
    '{{ toDate "Mon Jan _2 3:4:5.000pm 06 MST" "tue feb  3 1:2:3.250pm 70 UTC" }} {{ toDate "2006 002 03PM" "2032 060 12AM" }} {{ toDate "January" "May 1" }}',
    "1970-02-03 13:02:03.25 +0000 UTC 2032-02-29 00:00:00 +0000 UTC 0001-01-01 00:00:00 +0000 UTC",
  ],
  [
    '{{ toDate "2006-01-02T15:04:05.999Z07:00" "2031-02-03T04:05:06Z" | dateModify "-36h" | dateModify "1d" | mustDateModify "1ms" }}',
    "2031-02-01 16:05:06.001 +0000 UTC",
  ],
  [
    '{{ duration "3725" }} {{ duration .count }} {{ duration 5 }} {{ durationRound "61m" }} {{ durationRound "-49h" }} {{ durationRound "1s" }} {{ durationRound 5 }}',
    "1h2m5s 2s 0s 1h 2d 0s 0s",
  ],
  ['{{ mustToDate "2006-01-02" "2031-04-31" }}', FAILS],
  ['{{ mustToDate "15:04" "10:60" }}', FAILS],
  ['{{ mustToDate "15:04" "10-30" }}', FAILS],
  ['{{ toDate "2006" "2031" | mustDateModify "1d" }}', FAILS],
  ["{{ unixEpoch 1 }}", FAILS],
]);
