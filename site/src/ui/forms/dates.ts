/** An instant is typed as a day, an optional time and a zone, in the fields NAME-day, NAME-time and NAME-zone. */

import { withTrueMinus } from "../../../../core/reports/numbers.ts";
import { refuseAsInvalid } from "../../client/problem.ts";
import type { Form } from "./form.ts";

/** A day with no time means its start for an opening, and its end for a deadline. */
export type Edge = "opening" | "deadline";

const EDGES: Record<Edge, string> = { opening: "00:00:00.000", deadline: "23:59:59.999" };
const AOE_BEHIND_MS = 12 * 60 * 60 * 1000;

const OFFSETS = (
  "-10:00 -09:00 -08:00 -07:00 -06:00 -05:00 -04:00 -03:30 -03:00 -02:00 -01:00 +01:00 +02:00 +03:00 +03:30 +04:00 " +
  "+04:30 +05:00 +05:30 +05:45 +06:00 +06:30 +07:00 +08:00 +09:00 +09:30 +10:00 +10:30 +11:00 +12:00 +13:00 +14:00"
).split(" ");

export const ZONES: Record<string, string> = {
  AoE: "Anywhere on Earth",
  UTC: "UTC",
  ...Object.fromEntries(OFFSETS.map((offset) => [offset, `UTC${withTrueMinus(offset)}`])),
};

/** The zone is not stored. An instant at the edge of a day Anywhere on Earth is shown there, and any other in UTC. */
function partsOf(instant: string | null, edge: Edge): { day: string; time: string; zone: string } {
  if (instant === null) return { day: "", time: "", zone: "AoE" };
  const anywhere = new Date(Date.parse(instant) - AOE_BEHIND_MS).toISOString();
  const [zone, local] = anywhere.includes(`T${EDGES[edge].slice(0, 5)}`) ? ["AoE", anywhere] : ["UTC", instant];
  return { day: local.slice(0, 10), time: local.includes(EDGES[edge]) ? "" : local.slice(11, 16), zone };
}

export function dateValues(name: string, instant: string | null, edge: Edge): Record<string, string> {
  return Object.fromEntries(Object.entries(partsOf(instant, edge)).map(([part, text]) => [`${name}-${part}`, text]));
}

/** Gives the date as the API takes it. If its fields were left alone it gives `saved`, whose seconds they cannot show. */
export function readDate(form: Form, name: string, saved: string | null, edge: Edge): string | null {
  if (Object.entries(dateValues(name, saved, edge)).every(([field, text]) => form.text(field) === text)) return saved;
  const [day, time, zone] = ["day", "time", "zone"].map((part) => form.text(`${name}-${part}`));
  if (time && !day) refuseAsInvalid(`The ${edge} has a time but no day. Give the day, or empty the time too.`);
  return day ? [day, time, zone].filter(Boolean).join(" ") : null;
}
