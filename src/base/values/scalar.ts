/** Base of the values that JSON has no form for, so that none of them passes for a map. */
export abstract class Scalar {
  abstract get kind(): "text" | "number" | "duration" | "time" | "version";
  abstract toJSON(): string | number;
  abstract toString(): string;
}
