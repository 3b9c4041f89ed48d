/** A `float64` as Go prints it: the shortest digits, with an exponent from 1e6 up and below 1e-4. */
export function formatFloat(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "NaN" : value > 0 ? "+Inf" : "-Inf";
  if (value === 0) return Object.is(value, -0) ? "-0" : "0";
  const size = Math.abs(value);
  return size >= 1e-4 && size < 1e6 ? String(value) : value.toExponential().replace(/(?<=e[+-])\d$/, "0$&");
}
