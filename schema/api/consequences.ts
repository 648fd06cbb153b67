import { z } from "@hono/zod-openapi";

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

/** A field of each change that can make hidden things public, or replace public ones. */
export const Confirmed = z
  .array(Consequence)
  .optional()
  .describe(
    "The consequences that you accept. A change that has others is refused with `confirmation_needed`, which lists " +
      "them all, so `[]` asks first. Without this field, all are accepted.",
  );

export type Consequence = z.infer<typeof Consequence>;
