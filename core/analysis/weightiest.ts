/** Sums of equal shares can differ in their last digits. */
const ROUNDING = 1e-9;

interface Weighed {
  contribution: number;
}

export interface Balance {
  /** How many units raise a's score over b's, and by how much in all. */
  up: { count: number; points: number };
  /** The same for those that lower it; `points` is negative. */
  down: { count: number; points: number };
}

/** The `limit` units that add most to the difference, and then up to half as many that take most from it. */
export function weightiest<Unit extends Weighed>(units: readonly Unit[], limit: number): Balance & { items: Unit[] } {
  const side = (sign: number): Unit[] =>
    units
      .filter(({ contribution }) => sign * contribution > ROUNDING)
      .sort((x, y) => sign * (y.contribution - x.contribution));
  const total = (items: Unit[]): Balance["up"] => ({
    count: items.length,
    points: items.reduce((sum, { contribution }) => sum + contribution, 0),
  });
  const [raising, lowering] = [side(1), side(-1)];
  const [up, down] = [total(raising), total(lowering)];
  const [adding, taking] = up.points + down.points >= 0 ? [raising, lowering] : [lowering, raising];
  return { up, down, items: [...adding.slice(0, limit), ...taking.slice(0, Math.ceil(limit / 2))] };
}
