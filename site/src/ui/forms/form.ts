/** Reads a posted form within its size limit, and parses its fields. */

import type { APIContext } from "astro";
import { LIMITS } from "../../../../core/formats/files/limits.ts";
import { siteContext } from "../../client/api.ts";
import { refuse, refuseAsInvalid } from "../../client/problem.ts";

/** Room for a form's text fields. The longest is a task's description, percent-encoded. */
const FIELD_BYTES = 2 ** 18 + 16_384;
/** Anybody may send these forms, and they hold a token at most. */
const SESSION_PAGES = ["/sign-in", "/sign-out"];
const SESSION_BYTES = 16_384;

/** The pages that take files, each with the most bytes of files that it takes. */
const FILE_BYTES: Record<string, number> = {
  "/team/[task]": LIMITS.zipBytes,
  "/tasks/[task]/[set]/submit": LIMITS.zipBytes,
  "/organise/[task]/import": LIMITS.importBytes,
  "/organise/[task]/test-sets/[set]": LIMITS.fileBytes,
  "/organise/[task]/term-banks": LIMITS.fileBytes,
  "/organise/[task]/campaigns/[campaign]/results": LIMITS.fileBytes,
};

export interface Form {
  fields: FormData;
  /** Gives a field's trimmed text, which is empty if the field is missing. */
  text(name: string): string;
  file(name: string): File | undefined;
}

/** Parsing a form holds all of it in memory, so its declared size is checked before any of it is read. */
export async function readForm({ request, locals, routePattern }: APIContext): Promise<Form> {
  const maxFileBytes = FILE_BYTES[routePattern] ?? 0;
  const length = request.headers.get("Content-Length");
  if (length === null || request.headers.has("Transfer-Encoding")) {
    const detail = "The form came with no Content-Length. Send it from a browser, or use the API.";
    refuse({ status: 411, code: "length_required", title: "Length Required", detail });
  }
  if (Number(length) > maxFileBytes + (SESSION_PAGES.includes(routePattern) ? SESSION_BYTES : FIELD_BYTES)) {
    const detail = maxFileBytes
      ? `The form takes at most ${maxFileBytes / 2 ** 20} MB in all. Check that you attached what you meant to.`
      : "The form is too long. Check what you pasted.";
    refuse({ status: 413, code: "file_too_large", title: "Content Too Large", detail });
  }
  const reading = request.headers.get("Content-Type")?.startsWith("multipart/")
    ? siteContext(locals.cfContext).readMultipart(request, Number(length))
    : request.formData();
  const fields =
    (await reading.catch(() => undefined)) ??
    refuseAsInvalid("The form could not be read. Load the page again and send it once more.");
  return {
    fields,
    text(name) {
      const value = fields.get(name);
      return typeof value === "string" ? value.trim() : "";
    },
    file(name) {
      const value = fields.get(name);
      return value instanceof File && value.name ? value : undefined;
    },
  };
}

/** Gives null if the field is blank. */
export function readNumber(form: Form, name: string): number | null {
  const text = form.text(name);
  if (!Number.isFinite(Number(text))) refuseAsInvalid(`${name}: “${text}” is not a number.`);
  return text ? Number(text) : null;
}

export function isChoice<Choice extends string>(choices: Record<Choice, unknown>, text: string): text is Choice {
  return Object.hasOwn(choices, text);
}

/** `choices` are the options of a `Select`. */
export function readChoice<Choice extends string>(form: Form, name: string, choices: Record<Choice, string>): Choice {
  const text = form.text(name);
  return isChoice(choices, text) ? text : refuseAsInvalid(`${name}: Choose one of ${Object.keys(choices).join(", ")}.`);
}
