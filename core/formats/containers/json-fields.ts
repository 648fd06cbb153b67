import * as z from "zod";

// Each message finishes a sentence that begins with "Give".

/** Tools that export tables write null for a cell that is empty. */
export function optional<Value>(shape: z.ZodType<Value>): z.ZodType<Value | undefined> {
  return shape.nullish().transform((value) => value ?? undefined);
}

export const textField = z.string("a string");

export const filledField = z.string("a string").regex(/\S/, "a string that is not blank");

export const nameField = z
  .union([filledField, z.int()], "a string or a whole number")
  .transform((name) => String(name).trim());

export const translationField = z.string('the translation as a string, or "" to leave the segment empty');

/** Stops at the first bad item, because zod would describe every one, however many. */
export function listOf<Item>(item: z.ZodType<Item>, expected: string, fewest = 0): z.ZodType<Item[]> {
  return z
    .array(z.unknown(), expected)
    .min(fewest, expected)
    .transform((values, context) => {
      const items: Item[] = [];
      for (const [index, value] of values.entries()) {
        const result = item.safeParse(value, { reportInput: true });
        if (result.success) {
          items.push(result.data);
          continue;
        }
        for (const { message, input, path } of result.error.issues) {
          context.issues.push({ code: "custom", message, input, path: [index, ...path] });
        }
        break;
      }
      // A list that has grown keeps room for 16 more items, and most lists here have one.
      return items.slice();
    });
}
