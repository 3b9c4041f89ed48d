// Sprig's random functions, which the add-on provider leaves in. Each rendering gives other values, there and here.
import { KwhenError } from "../../../base/diagnostics/error.js";
import type { Span } from "../../../base/diagnostics/source.js";
import type { Budget } from "../../../base/values/budget.js";
import { goInt, templateFunction, walkTemplate, type TemplateFunction } from "../../../dialects/template/index.js";
import type { TemplateSite } from "../../../rules/sites.js";

const DRAW_STEPS = 50;

function draw(choices: number, budget: Budget): number {
  budget.charge(DRAW_STEPS);
  return Number(crypto.getRandomValues(new BigUint64Array(1))[0]! % BigInt(choices));
}

function characters(first: number, last: number): string {
  return String.fromCharCode(...Array.from({ length: last - first + 1 }, (_, index) => first + index));
}

function drawText(length: number, alphabet: string, budget: Budget): string {
  let text = "";
  while (text.length < length) text += alphabet[draw(alphabet.length, budget)];
  return text;
}

const BYTES = characters(0, 255);
const DIGITS = characters(48, 57);
const LETTERS = characters(65, 90) + characters(97, 122);
const ALPHABETS = {
  randAlpha: LETTERS,
  randAlphaNum: LETTERS + DIGITS,
  randNumeric: DIGITS,
  randAscii: characters(32, 126),
};

export const RANDOM_FUNCTIONS: readonly TemplateFunction[] = [
  ...Object.entries(ALPHABETS).map(([name, alphabet]) =>
    templateFunction(name, ["length:int"], "Random characters.", (length, budget) =>
      drawText(length, alphabet, budget),
    ),
  ),
  templateFunction("randBytes", ["length:int"], "Random bytes, in base64.", (length, budget) =>
    btoa(drawText(length, BYTES, budget)),
  ),
  templateFunction(
    "randInt",
    ["least:int", "limit:int"],
    "A random integer below the limit.",
    (least, limit, budget) => {
      if (limit <= least) throw new KwhenError("type", "`randInt` needs a second number that is above its first");
      return goInt(least + draw(limit - least, budget));
    },
  ),
  templateFunction("shuffle", ["text:string"], "The characters in a random order.", (text, budget) => {
    const ranked = Array.from(text, (character) => ({ character, rank: draw(2 ** 48, budget) }));
    return ranked
      .sort((a, b) => a.rank - b.rank)
      .map(({ character }) => character)
      .join("");
  }),
  templateFunction("uuidv4", [], "A random UUID.", () => crypto.randomUUID()),
];

const UNREPEATABLE = new Set(["now", "ago", ...RANDOM_FUNCTIONS.map(({ name }) => name)]);

/** The first function in a template that draws at random, or reads the clock. */
export function unrepeatableCallIn({ tree }: TemplateSite): { name: string; span: Span } | undefined {
  const calls: { name: string; span: Span }[] = [];
  walkTemplate(tree, (node) => {
    if (node.kind === "function" && UNREPEATABLE.has(node.name)) calls.push(node);
  });
  return calls[0];
}
