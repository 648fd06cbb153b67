import { z } from "@hono/zod-openapi";
import { blankable, SetPath, Time, Upload } from "./fields.ts";

/** Teams save a file under this name, so it must be harmless on every system: no folder, no option and no device. */
export const HandoutName = z
  .string()
  .normalize("NFC")
  .max(80, "Use at most 80 characters.")
  .regex(
    /^[\p{L}\p{N}](?:[\p{L}\p{M}\p{N} ._+()-]*[\p{L}\p{M}\p{N}_+)])?$/u,
    "Use letters, digits, spaces and . _ + - ( ), and begin and end with a letter or a digit.",
  )
  .refine((name) => !/^(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$)/i.test(name), "Windows reserves this name.");

const Condition = blankable(z.string()).describe("Needed where the test set has several.");

export const HandoutPath = SetPath.extend({ name: z.string() });

export const HandoutQuery = z.object({ condition: Condition });

export const NewHandout = z
  .strictObject({
    file: Upload,
    condition: Condition,
    name: blankable(z.string()).describe("The file's own name by default. A file of the same name is replaced."),
  })
  .openapi("NewHandout");

export const HandoutView = z
  .object({
    testSet: z.string(),
    condition: z.string(),
    name: z.string(),
    bytes: z.number(),
    sha256: z.string(),
    uploadedAt: Time,
  })
  .openapi("HandoutFile");

export const StoredHandout = HandoutView.extend({ outcome: z.enum(["added", "replaced", "unchanged"]) }).openapi(
  "StoredHandoutFile",
);

export type NewHandout = z.infer<typeof NewHandout>;
export type HandoutView = z.infer<typeof HandoutView>;
export type StoredHandout = z.infer<typeof StoredHandout>;
