/** The derivative of ln Γ, for x > 0: by its recurrence up to 6, and from there by its asymptotic series. */
export function digamma(x: number): number {
  let sum = 0;
  let y = x;
  for (; y < 6; y++) sum -= 1 / y;
  const square = 1 / (y * y);
  return sum + Math.log(y) - 0.5 / y - square * (1 / 12 - square * (1 / 120 - square / 252));
}
