import { refuse, refuseAsInvalid } from "../api/problem.ts";

/** Room for a form's text fields and the boundaries between them. */
const FIELD_BYTES = 16_384;

export interface Form {
  /** Trimmed, and empty where the field is missing. */
  text(name: string): string;
  file(name: string): File | undefined;
}

export function tooLargeMessage(maxFileBytes: number): string {
  return `A file may have at most ${maxFileBytes / 2 ** 20} MB. Check that this is the right one.`;
}

/** Parsing a form holds all of it in memory, so its declared size is checked before any of it is read. */
export async function readForm(request: Request, maxFileBytes = 0): Promise<Form> {
  const length = request.headers.get("Content-Length");
  if (length === null || request.headers.has("Transfer-Encoding")) {
    const detail = "The form came with no Content-Length. Send it from a browser, or use the API.";
    refuse({ status: 411, code: "length_required", title: "Length Required", detail });
  }
  if (Number(length) > maxFileBytes + FIELD_BYTES) {
    const detail = maxFileBytes ? tooLargeMessage(maxFileBytes) : "The form is too long. Check what you pasted.";
    refuse({ status: 413, code: "file_too_large", title: "Content Too Large", detail });
  }
  const fields = await request.formData().catch(() => {
    const detail = "The form could not be read. Load the page again and send it once more.";
    return refuseAsInvalid(detail);
  });
  return {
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
