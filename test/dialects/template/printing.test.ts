// The answers are those of Go 1.26 with Sprig 3.3.
import { rendersAsGo } from "./support.js";

rendersAsGo("values", [
  [
    '{{ .pod }} {{ .ports }} {{ list nil 1.5 (dict "k" nil) }} {{ concat }}',
    "map[spec:map[node:n1]] [8080 8443] [<nil> 1.5 map[k:<nil>]] []",
  ],
  [
    '{{ 999999.0 }} {{ 1e6 }} {{ 0.0001 }} {{ 0.00001 }} {{ -0.0 }} {{ 1e100 }} {{ float64 "-inf" }} {{ float64 "nan" }}',
    "999999 1e+06 0.0001 1e-05 -0 1e+100 -Inf NaN",
  ],
  ['{{ print 1 2 "a" 3 nil nil }}|{{ println "a" 1 }}', "1 2a3 <nil> <nil>|a 1\n"],
  [
    String.raw`{{ html "<a href='x'>&\"\x00" .none }} {{ js "<\\'\n=é\u200b" }} {{ urlquery "a b/é~" }}`,
    String.raw`&lt;a href=&#39;x&#39;&gt;&amp;&#34;�&lt;no value&gt; \u003C\\\'\u000A\u003Dé\u200B a+b%2F%C3%A9~`,
  ],
]);

rendersAsGo("strings", [
  [
    '{{ printf "%5s|%-5s|%05s|%.2s|%q|%+q|%#q|%#q" "é" "a" "a" "😀bc" "\\a\\x7f\\xff\\u00a0é\'" "é😀" "a\\\\" "`" }}',
    '    é|a    |0000a|😀b|"\\a\\x7f\\xff\\u00a0é\'"|"\\u00e9\\U0001f600"|`a\\`|"`"',
  ],
  [
    '{{ printf "%x|% X|%#x|%# x|%.1x|%#v|%t|%6v" "é" "ab" "ab" "ab" "ab" "a" true false }}',
    'c3a9|61 62|0x6162|0x61 0x62|61|"a"|true| false',
  ],
]);

rendersAsGo("integers", [
  [
    '{{ printf "%+d|% d|%05d|%-5d|%.3d|%3.0d|%b|%#o|%O|%#06x|%#X|%#b" 1 1 -42 7 7 0 5 8 8 255 255 2 }}',
    "+1| 1|-0042|7    |007|   |101|010|0o10|0x0000ff|0XFF|0b10",
  ],
  [
    '{{ printf "%c|%q|%U|%#U|%c|%#v|%+v" 233 39 233 233 -1 (index "a" 0) 1 }}',
    String.raw`é|'\''|U+00E9|U+00E9 'é'|�|0x61|1`,
  ],
]);

rendersAsGo("floats", [
  [
    '{{ printf "%f|%.0f|%.0f|%.2f|%.2f|%.1f|%.0f|%8.3f|%+08.2f" 1e21 0.5 1.5 0.375 1.005 0.004 99.5 3.14159 2.5 }}',
    "1000000000000000000000.000000|0|2|0.38|1.00|0.0|100|   3.142|+0002.50",
  ],
  [
    '{{ printf "%e|%.0E|%g|%.3g|%.3G|%.0g|%#g|%#.0f|%#.0e|%e" 1234.5 25.0 1e-5 1234.5 1e-10 2.5 1.0 3.0 3.0 0.0 }}',
    "1.234500e+03|2E+01|1e-05|1.23e+03|1E-10|2|1.00000|3.|3.e+00|0.000000e+00",
  ],
  [
    '{{ printf "%x|%.1x|%X|%#x|%b|%x|%x" 10.0 1.99 0.5 1.0 1.0 0.0 5e-324 }}',
    "0x1.4p+03|0x1.0p+01|0X1P-01|0x1.0000p+00|4503599627370496p-52|0x0p+00|0x1p-1074",
  ],
  [
    '{{ printf "%06f|% f|%+f|%f" (float64 "inf") (float64 "inf") (float64 "nan") (float64 "-inf") }}',
    "  +Inf| Inf|+NaN|-Inf",
  ],
]);

rendersAsGo("collections and types", [
  [
    '{{ printf "%4d|%q|%#v|%#v|%#v|%T|%T" .ports (dict "a" "b") (list 1 nil) (dict "a" 1.0) (concat) .share nil }}',
    '[8080 8443]|map["a":"b"]|[]interface {}{1, interface {}(nil)}|map[string]interface {}{"a":1}|[]interface {}(nil)|float64|<nil>',
  ],
]);

rendersAsGo("indexes, stars and mistakes", [
  ['{{ printf "%[2]s%[1]s%s|%[3]*.[4]*[5]f" "a" "b" 6 1 2.25 }} {{ printf "%*d|%%" -3 1 }}', "bab|   2.2 1  |%"],
  [
    '{{ printf "%d|%s|%s|%d|%d|%s" "a" 1 nil 1.5 true }} {{ printf "" 1 nil }} {{ printf "%" }}',
    "%!d(string=a)|%!s(int=1)|%!s(<nil>)|%!d(float64=1.5)|%!d(bool=true)|%!s(MISSING) %!(EXTRA int=1, <nil>) %!(NOVERB)",
  ],
  [
    '{{ printf "%[9]d|%[x]d|%[1]2d|%[d" 1 }} {{ printf "%*d|%.*d" "a" 1 -1 2 }} {{ printf "%99999999999d" 1 }}',
    "%!d(BADINDEX)|%!d(BADINDEX)|%!d(BADINDEX)|%!d(BADINDEX) %!(BADWIDTH)1|%!(BADPREC)2 %!(NOVERB)%!(EXTRA int=1)",
  ],
]);
