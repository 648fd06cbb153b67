import type { AstroGlobal } from "astro";
import { parseResponse } from "hono/client";
import type { SubmissionView } from "../../../worker/api-types.ts";
import { refuseAsInvalid } from "../api/problem.ts";
import type { Form } from "../forms/read-form.ts";
import { seeOtherWith } from "../forms/redirect.ts";
import { submissionPath } from "../paths.ts";
import { passingWarnings } from "./upload/news.ts";

/** Sends the stored file again, which is how the API reinstates a submission, and retries one that failed. */
async function sendAgain({ locals: { api } }: AstroGlobal, submission: SubmissionView): Promise<string> {
  const { id, task, testSet, team, system, condition } = submission;
  const stored = await api.submissions[":id"].file.$get({ param: { id } });
  const file = new File([await stored.arrayBuffer()], submission.file?.name ?? id);
  const { submissions } = api.tasks[":task"].testsets[":set"];
  const form = { file, team, system, condition };
  const { warnings } = await parseResponse(submissions.$post({ param: { task, set: testSet }, form }));
  const done = submission.status === "failed" ? "It is queued for scoring again." : "It is reinstated, for free.";
  return passingWarnings(warnings).join(" ") || done;
}

/** Does what a form on a submission's page asks. */
export async function actOnSubmission(page: AstroGlobal, submission: SubmissionView, form: Form): Promise<Response> {
  const { id } = submission;
  switch (form.text("intent")) {
    case "withdraw":
      await page.locals.api.submissions[":id"].withdraw.$post({ param: { id } });
      return seeOtherWith(page, submissionPath(id), { note: "It is withdrawn." });
    case "send-again":
      return seeOtherWith(page, submissionPath(id), { note: await sendAgain(page, submission) });
    default:
      return refuseAsInvalid("Use one of the buttons.");
  }
}
