import type { AstroGlobal } from "astro";
import { parseResponse } from "hono/client";
import type { Entry, SubmissionView } from "../../../../worker/api-types.ts";
import { submissionPath } from "../../client/paths.ts";
import { refuseAsInvalid } from "../../client/problem.ts";
import { seeOtherWith } from "../../ui/forms/actions.ts";
import { type Fields, requireUnchanged } from "../../ui/forms/edits.ts";
import type { Form } from "../../ui/forms/form.ts";
import { receiptNews } from "./upload/news.ts";

/** What withdrawing and reinstating rest on. Each name is also the field's label in a conflict. */
export function standingOf({ id, withdrawn, hiddenReason, frozen }: SubmissionView, successor?: Entry): Fields {
  const marks = [withdrawn ? "withdrawn" : "not withdrawn", hiddenReason ? "hidden" : [], frozen ? "frozen" : []];
  return { "this submission": marks.flat().join(", "), "the system’s entry": successor?.submission ?? id };
}

/** Does what a form on a submission's page asks. `standing` is how it stands now. */
export async function actOnSubmission(page: AstroGlobal, id: string, standing: Fields, form: Form): Promise<Response> {
  const { withdraw, reinstate } = page.locals.api.submissions[":id"];
  const done = (note: string): Response => seeOtherWith(page, submissionPath(id), { note });
  requireUnchanged(form, standing, (name) => name);
  switch (form.text("intent")) {
    case "withdraw":
      await withdraw.$post({ param: { id } });
      return done("It is withdrawn.");
    case "send-again":
      return done(receiptNews(await parseResponse(reinstate.$post({ param: { id } }))));
    default:
      return refuseAsInvalid("Use one of the buttons.");
  }
}
