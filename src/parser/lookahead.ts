import { LLkLookaheadStrategy, type BaseParser, type ILookaheadStrategy, type IOrAlt } from "chevrotain";

type Options<Method extends "buildLookaheadForAlternation" | "buildLookaheadForOptional"> = Parameters<
  ILookaheadStrategy[Method]
>[0];

/** Works out each of the grammar's decisions when it is first met, which shortens the start of a command. */
export class LazyLookahead extends LLkLookaheadStrategy {
  override buildLookaheadForAlternation(
    options: Options<"buildLookaheadForAlternation">,
  ): (alternatives?: IOrAlt<unknown>[]) => number | undefined {
    return onFirstUse(() => super.buildLookaheadForAlternation(options));
  }

  override buildLookaheadForOptional(options: Options<"buildLookaheadForOptional">): () => boolean {
    return onFirstUse(() => super.buildLookaheadForOptional(options));
  }
}

/** Marks the alternative that is taken when none fits. */
export const fallback = <Result>(ALT: () => Result): IOrAlt<Result> & { isFallback: true } => ({
  ALT,
  isFallback: true,
});

/** For a grammar that recovers: no decision fails, so an error is always met where one certain token is expected. */
export class LenientLookahead extends LazyLookahead {
  override buildLookaheadForAlternation(
    options: Options<"buildLookaheadForAlternation">,
  ): (alternatives?: IOrAlt<unknown>[]) => number | undefined {
    const decide = super.buildLookaheadForAlternation(options);
    return function (this: BaseParser, alternatives) {
      return decide.call(this, alternatives) ?? alternatives!.findIndex((one) => "isFallback" in one);
    };
  }

  override buildLookaheadForOptional(options: Options<"buildLookaheadForOptional">): () => boolean {
    const needsOne = options.prodType === "RepetitionMandatoryWithSeparator";
    return needsOne ? () => true : super.buildLookaheadForOptional(options);
  }
}

function onFirstUse<Args extends unknown[], Result>(
  build: () => (this: BaseParser, ...args: Args) => Result,
): (...args: Args) => Result {
  let decide: ReturnType<typeof build> | undefined;
  return function (this: BaseParser, ...args) {
    return (decide ??= build()).apply(this, args);
  };
}
