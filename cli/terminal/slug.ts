import { InvalidArgumentError } from "commander";

/** A slug goes into a URL's path, where anything but a plain word could lead to another call. */
export function parseSlug(text: string): string {
  const slug = text.trim();
  if (/^\w[\w.-]*$/.test(slug)) return slug;
  throw new InvalidArgumentError("Give a slug, as it stands in a page's address: letters, digits, hyphens and dots.");
}
