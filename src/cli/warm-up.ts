// The executable starts from the heap as it is after this has run. So it may import nothing that looks at the process.
// V8 adds its newest methods, such as `with`, only to a heap that is in use, and comparisons need them.
import { compile } from "../eval/program.js";

compile("let a = [1, 'a']; if .b.c and not $.d then a | count(. in a) + 1 else {e: a[0] ?? -1}").evaluate(null);
