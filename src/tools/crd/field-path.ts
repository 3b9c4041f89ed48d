import type { PathSegment } from "../../base/yaml/node.js";

/** A place in an object, known twice: as the server spells it, and as the keys that lead there in the user's file. */
export class FieldPath {
  static readonly root = new FieldPath("", undefined, []);

  readonly field: string;
  private readonly parent: FieldPath | undefined;
  private readonly lastSteps: readonly PathSegment[];

  private constructor(field: string, parent: FieldPath | undefined, lastSteps: readonly PathSegment[]) {
    this.field = field;
    this.parent = parent;
    this.lastSteps = lastSteps;
  }

  get steps(): PathSegment[] {
    return [...(this.parent?.steps ?? []), ...this.lastSteps];
  }

  /** `.name`. Give `steps` where the file has the field in another place than the server says. */
  child(name: string, steps: readonly PathSegment[] = [name]): FieldPath {
    return new FieldPath(this.field && name ? `${this.field}.${name}` : this.field || name, this, steps);
  }

  /** `[key]`, for a list's index too. */
  key(key: PathSegment): FieldPath {
    return new FieldPath(`${this.field}[${key}]`, this, [key]);
  }

  /** Further down in the file, under the same name. */
  within(...steps: PathSegment[]): FieldPath {
    return this.child("", steps);
  }

  /** The same place under another name. */
  named(field: string): FieldPath {
    return new FieldPath(field, this, []);
  }
}

/** `steps` as the server spells them when it decodes: keys with dots, indexes in brackets. */
export function dottedPath(steps: readonly PathSegment[], from = FieldPath.root): FieldPath {
  return steps.reduce((path, step) => (typeof step === "number" ? path.key(step) : path.child(step)), from);
}
