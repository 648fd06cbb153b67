import { z } from "@hono/zod-openapi";

const WRITTEN =
  /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d(?:\.\d+)?)?)? ?\(?(Z|UTC|AoE|Anywhere on Earth|[+-]\d\d:?\d\d)\)?$/i;

function offsetOf(zone: string): string {
  if (/^a/i.test(zone)) return "-12:00";
  return /^[+-]/.test(zone) ? `${zone.slice(0, 3)}:${zone.slice(-2)}` : "Z";
}

/** Reads an instant as milliseconds since the epoch. A date with a zone but no time means `timeOfDay` there. */
function instant(timeOfDay: string): z.ZodType<number, string> {
  const help =
    'Give a real date with its zone, such as "2027-03-01T12:00Z", "2027-03-01 18:00+01:00" or "2027-03-01 AoE".';
  return z
    .string()
    .trim()
    .regex(WRITTEN, help)
    .transform((written) =>
      written.replace(
        WRITTEN,
        (_, date: string, minute: string | undefined, seconds: string | undefined, zone: string) =>
          `${date}T${minute ? minute + (seconds ?? ":00") : timeOfDay}${offsetOf(zone)}`,
      ),
    )
    .pipe(z.iso.datetime({ offset: true, error: help }))
    .transform(Date.parse)
    .openapi({ type: "string", description: help });
}

export const Opening = instant("00:00:00");
export const Deadline = instant("23:59:59.999");

export function toTime(instant: number): string;
export function toTime(instant: number | null): string | null;
export function toTime(instant: number | null): string | null {
  return instant === null ? null : new Date(instant).toISOString();
}
