// The answers are those of Go 1.26 with Sprig 3.3.
import { FAILS, rendersAsGo } from "./support.js";

rendersAsGo("text, trimming and comments", [
  ["a \n{{- .app -}}\t b", "ashopb"],
  ["{{-1}} {{- 1}}|{{/* x }} */}}|  {{- /* y */ -}}  |", "-11|||"],
  ["{{/* x */ }}", FAILS],
  ["{{ /* x */}}", FAILS],
  ["{{ .app", FAILS],
  ["{{ }}", FAILS],
]);

rendersAsGo("literals", [
  [
    String.raw`{{ 0x_f }} {{ 0o17 }} {{ 017 }} {{ 0b11 }} {{ 1_0 }} {{ +4 }} {{ 'é' }} {{ '\'' }} {{ '\xff' }}`,
    "15 15 15 3 10 4 233 39 255",
  ],
  [
    "{{ 1e2 | typeOf }} {{ .5 }} {{ 0x1p-2 }} {{ 0x.8p1 }} {{ -0xe | typeOf }} {{ 9223372036854775807 }}",
    "float64 0.5 0.25 1 float64 9223372036854775807",
  ],
  ['{{ "\\u00e9\\xc3\\xa9\\101\\t\\"\\\\\\U0001F600" }} {{ `a\\q` }} {{ true }}', 'ééA\t"\\😀 a\\q true'],
  ["{{ 9223372036854775808 }}", FAILS],
  ["{{ if false }}{{ 9223372036854775808 }}{{ end }}", ""],
  ["{{ 99999999999999999999 }}", FAILS],
  ["{{ 09 }}", FAILS],
  ["{{ 1x }}", FAILS],
  [String.raw`{{ "\q" }}`, FAILS],
  [String.raw`{{ "\ud800" }}`, FAILS],
  ["{{ 'ab' }}", FAILS],
  ['{{ "open }}', FAILS],
  ["{{ `open }}", FAILS],
  ["{{ nil }}", FAILS],
]);

rendersAsGo("fields", [
  [
    "{{ .pod.spec.node }} {{ $.app }} {{ (.pod).spec.node }} {{ .end }} {{ .constructor }} {{ .absent.a.b }} {{ .none }}",
    "n1 shop n1 e <no value> <no value> <no value>",
  ],
  ['{{ (.none).a }} {{ $v := .none }}{{ $v.a }} {{ (dict "__proto__" 1).__proto__ }}', "<no value> <no value> 1"],
  ["{{ .none.a }}", FAILS],
  ["{{ .app.a }}", FAILS],
  ["{{ .app 1 }}", FAILS],
  ["{{ 1 | .app }}", FAILS],
  ["{{ .absent.a 1 }}", "<no value>"],
  ['{{ "a".b }}', FAILS],
  ["{{ range list nil }}{{ .a }}{{ end }}", FAILS],
]);

rendersAsGo("pipelines and arguments", [
  ['{{ 7 | sub 2 | }} {{ default list .absent }} {{ repeat 2.0 "a" }} {{ round 1.26 1 1 }}', "-5 [] aa 1.2"],
  ["{{ if false }}{{ upper }}{{ upper 1 }}{{ end }}ok", "ok"],
  ["{{ upper 1 }}", FAILS],
  ['{{ upper "a" "b" }}', FAILS],
  ["{{ upper .absent }}", FAILS],
  ['{{ repeat .count "a" }}', FAILS],
  ['{{ ternary 1 2 "yes" }}', FAILS],
  ['{{ hasKey .none "a" }}', FAILS],
  ['{{ hasKey (.none) "a" }} {{ hasKey nil "a" }}', "false false"],
  ['{{ hasKey (split "," "a") "_0" }}', FAILS],
  ["{{ 1 | 2 }}", FAILS],
  ["{{ 1 2 }}", FAILS],
  ["{{ (1 }}", FAILS],
  ["{{ 1) }}", FAILS],
  ['{{ upper("a") }}', FAILS],
  ["{{ print end }}", FAILS],
]);

rendersAsGo("variables", [
  ["{{ $a := 1 }}{{ if true }}{{ $a = 2 }}{{ $a := 3 }}{{ $a }}{{ end }}{{ $a }}", "32"],
  [
    "{{ if $a := 0 }}{{ else }}{{ $a }}{{ end }}{{ $b := 1 }}{{ $b := add1 $b }}{{ $b }}{{ ($c := 5) }}{{ $c }}",
    "0255",
  ],
  ["{{ if true }}{{ $a := 1 }}{{ end }}{{ $a }}", FAILS],
  ["{{ if false }}{{ $a := 1 }}{{ else }}{{ $a }}{{ end }}", FAILS],
  ["{{ $a = 1 }}", FAILS],
  ["{{ $a, $b := 1 }}", FAILS],
]);

rendersAsGo("if and with", [
  ['{{ range list 0 0.0 "" nil list dict false "0" (list 0) }}{{ if . }}T{{ else }}f{{ end }}{{ end }}', "fffffffTT"],
  ["{{ if 0 }}a{{ else if .none }}b{{ else if 1 }}c{{ else }}d{{ end }}", "c"],
  [
    "{{ with .none }}a{{ else with .pod.spec }}{{ .node }}{{ $.app }}{{ end }}{{ with 0 }}{{ else }}{{ .app }}{{ end }}",
    "n1shopshop",
  ],
  ["{{ with 1 }}{{ else if 1 }}{{ end }}", FAILS],
  ["{{ if 1 }}{{ else }}{{ else }}{{ end }}", FAILS],
  ["{{ if 1 }}", FAILS],
  ["{{ end }}", FAILS],
]);

rendersAsGo("range", [
  ['{{ range $k, $v := dict "9" 1 "10" 2 "😀" 3 "ﬁ" 4 }}{{ $k }}={{ $v }} {{ end }}', "10=2 9=1 ﬁ=4 😀=3 "],
  [
    "{{ range $i, $p := .ports }}{{ typeOf $i }}{{ $p }} {{ end }}{{ range .count }}{{ typeOf . }}{{ . }}{{ end }}",
    "int8080 int8443 int640int641",
  ],
  [
    "{{ range .none }}a{{ else }}b{{ end }}{{ range -1 }}a{{ else }}c{{ end }}{{ range dict }}a{{ else }}d{{ end }}",
    "bcd",
  ],
  ["{{ range 9 }}{{ if eq . 1 }}{{ continue }}{{ end }}{{ with eq . 3 }}{{ break }}{{ end }}{{ . }}{{ end }}", "02"],
  [
    "{{ range 2 }}{{ range 0 }}{{ else }}{{ break }}{{ end }}a{{ range 0 }}{{ else }}{{ continue }}{{ end }}b{{ end }}",
    "aa",
  ],
  ["{{ $p := 0 }}{{ range $p = .ports }}{{ end }}{{ $p }}", "8443"],
  ["{{ range .app }}{{ end }}", FAILS],
  ["{{ range .share }}{{ end }}", FAILS],
  ["{{ range $i, $v := 2 }}{{ end }}", FAILS],
  ["{{ range 1 }}{{ else }}{{ break }}{{ end }}", FAILS],
]);

rendersAsGo("define, template and block", [
  [
    '{{ template "t" .app }}{{ template "t" }}{{ define "t" }}<{{ $ }}>{{ end }}{{ block "b" 1 }}{{ . }}{{ end }}',
    "<shop><<no value>>1",
  ],
  ['{{ define "t" }} {{ end }}{{ define "t" }}a{{ end }}{{ define "t" }}{{ end }}{{ template "t" }}', "a"],
  ['{{ define "t" }}{{ if . }}{{ . }}{{ template "t" sub . 1 }}{{ end }}{{ end }}{{ template "t" 3 }}', "321"],
  ['{{ if false }}{{ template "absent" }}{{ end }}ok', "ok"],
  ['{{ template "absent" }}', FAILS],
  ['{{ define "t" }}a{{ end }}{{ define "t" }}b{{ end }}', FAILS],
  ['{{ $a := 1 }}{{ define "t" }}{{ $a }}{{ end }}', FAILS],
  ['{{ if 1 }}{{ define "t" }}{{ end }}{{ end }}', FAILS],
  ["{{ template .app }}", FAILS],
]);
