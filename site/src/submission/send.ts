import type { AstroGlobal } from "astro";
import { parseResponse } from "hono/client";
import type { Receipt } from "../../../worker/api-types.ts";
import { refuse } from "../api/problem.ts";
import type { Form } from "../forms/read-form.ts";
import { signIn } from "../session/sign-in.ts";

/** A token in the form signs its team in first, so that a refused file does not mean typing it again. */
export async function sendUpload(
  page: AstroGlobal,
  param: { task: string; set: string },
  form: Form,
): Promise<Receipt> {
  const token = form.text("token");
  if (token) await signIn(page, token);
  const file =
    form.file("file") ??
    refuse({ status: 422, code: "file_missing", title: "Unprocessable Content", detail: "Choose a file to send." });
  const fields = { file, system: form.text("system"), condition: form.text("condition"), team: form.text("team") };
  // The new cookie reaches the browser only with the reply.
  const headers: Record<string, string> = token ? { Authorization: `Bearer ${token}` } : {};
  const { submissions } = page.locals.api.tasks[":task"].testsets[":set"];
  return parseResponse(submissions.$post({ param, form: fields }, { headers }));
}
