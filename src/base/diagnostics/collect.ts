import { attempt, KwhenError } from "./error.js";

/** Takes an error that the work can go on after. It throws to end the work there. */
export type OnError = (error: KwhenError) => void;

export const stopAtFirst: OnError = (error) => {
  throw error;
};

/** Nobody reads more, and each costs a search for a near name. */
const MOST_ERRORS = 100;

/** The errors that `work` goes on after, and then the one that ended it, if one did. */
export function collectErrors(work: (onError: OnError) => unknown): KwhenError[] {
  const errors: KwhenError[] = [];
  const last = attempt(() =>
    work((error) => {
      if (errors.length < MOST_ERRORS) return void errors.push(error);
      const message = `there are more than ${MOST_ERRORS} errors, so the rest is not checked`;
      throw new KwhenError("limit", message, { span: error.span, hint: "mend those before it first" });
    }),
  );
  return last instanceof KwhenError ? [...errors, last] : errors;
}
