/** As Troubleshoot's `preflight` uses them. */
export const EXIT = {
  ok: 0,
  /** A bug in kwhen; never the user's input. */
  bug: 1,
  /** The command line or an input cannot be used, or holds nothing to check. */
  unusable: 2,
  /** The answer is no. */
  no: 3,
  warnings: 4,
} as const;

export const EXIT_HELP = `  0  all is well
  1  a bug in kwhen
  2  the command line or an input cannot be used, or holds nothing to check
  3  the answer is no
  4  warnings or checks without data, and nothing worse (analyze, fleet)`;

export type ExitStatus = (typeof EXIT)[keyof typeof EXIT];
