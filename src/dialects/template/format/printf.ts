import type { Budget } from "../../../base/values/budget.js";
import { checkLength, joinTexts } from "../../../base/values/text.js";
import { Int, typeOf, type Value } from "../values/types.js";
import { formatValue, toText } from "./print.js";

const LARGEST_WIDTH = 1_000_000;
const DIRECTIVE_STEPS = 4;

const isDigit = (character = ""): boolean => character >= "0" && character <= "9";

/** One run through a format, which keeps track of the operand that comes next. */
class Formatter {
  private readonly format: string;
  private readonly operands: readonly Value[];
  private readonly budget: Budget;
  private output = "";
  private at = 0;
  private nextOperand = 0;
  private usesIndexes = false;
  private hasBadIndex = false;
  private followsIndex = false;

  constructor(format: string, operands: readonly Value[], budget: Budget) {
    this.format = format;
    this.operands = operands;
    this.budget = budget;
  }

  run(): string {
    const { format, budget } = this;
    for (let percent; (percent = format.indexOf("%", this.at)) >= 0;) {
      budget.charge(DIRECTIVE_STEPS);
      this.output += format.slice(this.at, percent);
      this.at = percent + 1;
      const text = this.directive();
      checkLength(this.output.length + text.length, budget);
      this.output += text;
    }
    this.output += format.slice(this.at);
    if (this.usesIndexes || this.nextOperand >= this.operands.length) return this.output;
    const extras = this.operands
      .slice(this.nextOperand)
      .map((value) => (value == null ? "<nil>" : `${typeOf(value)}=${toText(value, budget)}`));
    return `${this.output}%!(EXTRA ${joinTexts(extras, ", ", budget)})`;
  }

  private take(character: string): boolean {
    if (this.format[this.at] !== character) return false;
    this.at++;
    return true;
  }

  private number(): number | undefined {
    let value: number | undefined;
    for (; isDigit(this.format[this.at]); this.at++) {
      if (value !== undefined && value > LARGEST_WIDTH) {
        this.at = this.format.length;
        return undefined;
      }
      value = (value ?? 0) * 10 + Number(this.format[this.at]);
    }
    return value;
  }

  /** `[2]`, which picks the next operand. */
  private index(): void {
    this.followsIndex = false;
    if (!this.take("[")) return;
    this.usesIndexes = true;
    const end = this.format.length - this.at < 2 ? -1 : this.format.indexOf("]", this.at);
    this.budget.scanText((end < 0 ? this.format.length : end) - this.at);
    const digits = end < 0 ? "" : this.format.slice(this.at, end);
    if (end >= 0) this.at = end + 1;
    this.followsIndex = /^\d+$/.test(digits);
    const position = this.followsIndex ? Number(digits) : 0;
    if (position >= 1 && position <= this.operands.length) this.nextOperand = position - 1;
    else this.hasBadIndex = true;
  }

  /** `*`, which takes a width or precision from the operands. */
  private starred(least: number, complaint: string): number | undefined {
    this.followsIndex = false;
    const operand = this.nextOperand < this.operands.length ? this.operands[this.nextOperand++] : undefined;
    if (operand instanceof Int && operand.value >= least && operand.value <= LARGEST_WIDTH) {
      return Number(operand.value);
    }
    this.output += complaint;
    return undefined;
  }

  private width(): number | undefined {
    this.index();
    if (this.take("*")) return this.starred(-LARGEST_WIDTH, "%!(BADWIDTH)");
    const width = this.number();
    this.hasBadIndex ||= this.followsIndex && width !== undefined;
    return width;
  }

  private precision(): number | undefined {
    if (this.at + 1 >= this.format.length || !this.take(".")) return undefined;
    this.hasBadIndex ||= this.followsIndex;
    this.index();
    return this.take("*") ? this.starred(0, "%!(BADPREC)") : (this.number() ?? 0);
  }

  private directive(): string {
    const { format } = this;
    this.hasBadIndex = false;
    let flags = "";
    for (let flag; (flag = format[this.at]) && "+-#0 ".includes(flag); this.at++) {
      if (!flags.includes(flag)) flags += flag;
    }
    const width = this.width();
    const precision = this.precision();
    if (!this.followsIndex) this.index();
    if (this.at >= format.length) return "%!(NOVERB)";

    const verb = String.fromCodePoint(format.codePointAt(this.at)!);
    this.at += verb.length;
    if (verb === "%") return "%";
    if (this.hasBadIndex) return `%!${verb}(BADINDEX)`;
    if (this.nextOperand >= this.operands.length) return `%!${verb}(MISSING)`;
    if (width !== undefined && width < 0) flags += "-";
    const directive = { verb, flags, width: width && Math.abs(width), precision };
    return formatValue(this.operands[this.nextOperand++], directive, this.budget);
  }
}

/** Go's `fmt.Sprintf`. */
export function printf(format: string, operands: readonly Value[], budget: Budget): string {
  return new Formatter(format, operands, budget).run();
}
