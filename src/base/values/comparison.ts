export type Comparison = "==" | "!=" | "<" | "<=" | ">" | ">=";

/** Whether `a operator b` holds, given the sign of `a - b`. */
export function orderHolds(operator: Comparison, order: number): boolean {
  switch (operator) {
    case "==":
      return order === 0;
    case "!=":
      return order !== 0;
    case "<":
      return order < 0;
    case "<=":
      return order <= 0;
    case ">":
      return order > 0;
    case ">=":
      return order >= 0;
  }
}

/** The operator that says the same with its sides swapped. */
export const MIRRORED: Readonly<Record<Comparison, Comparison>> = {
  "==": "==",
  "!=": "!=",
  "<": ">",
  "<=": ">=",
  ">": "<",
  ">=": "<=",
};

export function isEquality(operator: Comparison): operator is "==" | "!=" {
  return operator === "==" || operator === "!=";
}
