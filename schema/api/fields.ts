import { z } from "@hono/zod-openapi";
import { FLAGS } from "../../core/flags/flags.ts";
import { findMetric, METRICS } from "../../core/metrics/registry.ts";

export const Slug = z
  .string()
  .trim()
  .regex(/^[A-Za-z0-9][\w.-]{0,63}$/, "Use up to 64 letters, digits, hyphens, dots and underscores, such as en-fr.");

/** Accepts any text on one line. It is stored and shown as typed. */
export function oneLine(most: number): z.ZodString {
  return z
    .string()
    .normalize("NFC")
    .trim()
    .min(1, "It must not be empty.")
    .max(most, `Use at most ${most} characters.`)
    .refine(
      (name) => !/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/u.test(name),
      "Use one line, with no control characters.",
    )
    .refine((name) => !/^[\s\p{DI}]+$/u.test(name), "It must have a visible character.");
}

export const Name = oneLine(100);

export const Title = z.string().trim().min(1, "It must not be empty.").max(200, "Use at most 200 characters.");

export const Reason = z.string().trim().min(1, "Give a reason.").max(500, "Use at most 500 characters.");

export const Time = z.iso.datetime();

const metricIds = (metrics: readonly { id: string }[]): string => metrics.map(({ id }) => id).join(", ");

export const MetricId = z.string().refine((id) => findMetric(id), `Use one of ${metricIds(METRICS)}.`);

/** A board may have metrics that are not built in, so it checks the id itself. */
export const BoardMetricId = z.string().max(100, "Use at most 100 characters.");

export const Upload = z
  .instanceof(File, { error: "Attach a file. With curl, put @ before its path." })
  .openapi({ type: "string", format: "binary" });

/** A switch in a form or a query. */
export const Flag = z.stringbool().openapi({ type: "boolean" });

/** A form sends a field that was left blank as an empty string, or as a file with no name. */
export function blankable<Shape extends z.ZodType>(shape: Shape) {
  const isBlank = (value: unknown): boolean => value === "" || (value instanceof File && !value.name && !value.size);
  return z
    .preprocess((value: z.input<Shape> | undefined) => (isBlank(value) ? undefined : value), shape.optional())
    .optional();
}

/** A field that a form may repeat. Blank ones keep their place. */
export function repeatable<Shape extends z.ZodType>(shape: Shape) {
  return z
    .preprocess((value: z.input<Shape> | z.input<Shape>[]) => [value].flat(), z.array(blankable(shape)).max(20))
    .optional();
}

export const Encoding = z.string().max(40).describe("For a table that was not saved as UTF-8, such as windows-1252.");

export const Warning = z.object({ code: z.string(), message: z.string() }).openapi("Warning");

export const FlagCodes = z.array(z.enum(FLAGS));

export const Scores = z.record(z.string(), z.number()).openapi("Scores", { description: "By metric id." });

export const Intervals = z
  .record(z.string(), z.tuple([z.number(), z.number()]))
  .openapi("Intervals", { description: "The 95% bootstrap interval of each score, as [low, high]." });

export const ByMetric = z.record(z.string(), z.string());

export const Problem = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.number(),
    code: z.string().describe("Stable, for programs."),
    detail: z.string(),
    problems: z
      .array(
        z.object({ code: z.string(), message: z.string(), file: z.string().optional(), line: z.number().optional() }),
      )
      .optional()
      .describe("For a refused file: up to 20 problems."),
  })
  .openapi("Problem");

export type Problem = z.infer<typeof Problem>;

export const TaskPath = z.object({ task: z.string() });
export const SetPath = TaskPath.extend({ set: z.string() });
export const IdPath = z.object({ id: z.string() });

export const Consequence = z.enum([
  "closes",
  "reopens",
  "names",
  "scores",
  "outputs",
  "holdout",
  "source",
  "rankings",
  "unknown_condition",
  "publication",
]);

/** Each change that can make hidden things public, or replace public ones, has this field. */
export const Confirmed = z
  .array(Consequence)
  .optional()
  .describe(
    "The consequences that you accept. A change that has others is refused with `confirmation_needed`, which lists " +
      "them all, so `[]` asks first. Without this field, all are accepted.",
  );

export type Consequence = z.infer<typeof Consequence>;
