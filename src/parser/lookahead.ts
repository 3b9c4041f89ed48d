import { LLkLookaheadStrategy, type BaseParser, type ILookaheadStrategy, type IOrAlt } from "chevrotain";

type AlternationOptions = Parameters<ILookaheadStrategy["buildLookaheadForAlternation"]>[0];
type OptionalOptions = Parameters<ILookaheadStrategy["buildLookaheadForOptional"]>[0];
type Choose = (alternatives?: IOrAlt<unknown>[]) => number | undefined;

/** Works out each of the grammar's decisions when it is first met, which shortens the start of a command. */
export class LazyLookahead extends LLkLookaheadStrategy {
  override buildLookaheadForAlternation(options: AlternationOptions): Choose {
    return onFirstUse(() => super.buildLookaheadForAlternation(options));
  }

  override buildLookaheadForOptional(options: OptionalOptions): () => boolean {
    return onFirstUse(() => super.buildLookaheadForOptional(options));
  }
}

/** Marks the alternative that is taken when none fits. */
export function fallback<Result>(ALT: () => Result): IOrAlt<Result> & { isFallback: true } {
  return { ALT, isFallback: true };
}

/** For a grammar that recovers: no decision fails, so an error is always met where one certain token is expected. */
export class LenientLookahead extends LazyLookahead {
  override buildLookaheadForAlternation(options: AlternationOptions): Choose {
    const decide = super.buildLookaheadForAlternation(options);
    return function (this: BaseParser, alternatives) {
      return decide.call(this, alternatives) ?? alternatives!.findIndex((one) => "isFallback" in one);
    };
  }

  override buildLookaheadForOptional(options: OptionalOptions): () => boolean {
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
