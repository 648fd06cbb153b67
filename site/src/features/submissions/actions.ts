/** What a team can do to its submission, and what an organiser can do to any. */
import type { AstroGlobal } from "astro";
import { parseResponse } from "hono/client";
import { isFlag } from "../../../../core/flags/flags.ts";
import type { Entry, SubmissionView } from "../../../../worker/api-types.ts";
import { type ApiClient, pathParameter } from "../../client/api.ts";
import { submissionPath } from "../../client/paths.ts";
import { refuseAsInvalid } from "../../client/problem.ts";
import { type Action, seeOtherWith } from "../../ui/forms/actions.ts";
import { type Fields, mergeEdits, requireUnchanged } from "../../ui/forms/edits.ts";
import type { Form } from "../../ui/forms/form.ts";
import { receiptNews } from "./wording.ts";

/**
 * The state of a submission that must not have changed between showing its page and withdrawing or reinstating it.
 * Each key is also the label that a conflict shows.
 */
export function entryState({ id, withdrawn, hiddenReason, frozen }: SubmissionView, successor?: Entry): Fields {
  const marks = [withdrawn ? "withdrawn" : "not withdrawn", hiddenReason ? "hidden" : [], frozen ? "frozen" : []];
  return { "this submission": marks.flat().join(", "), "the system’s entry": successor?.submission ?? id };
}

/** Does what a form on a submission's page asks. `present` is its `entryState` now. */
export async function actOnSubmission(page: AstroGlobal, id: string, present: Fields, form: Form): Promise<Response> {
  const { withdraw, reinstate } = page.locals.api.submissions[":id"];
  const done = (note: string): Response => seeOtherWith(page, submissionPath(id), { note });
  requireUnchanged(form, present, (name) => name);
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

/** The organiser's actions that are safe whatever has happened since the page was rendered. `idOf` names the submission. */
export function submissionActions(api: ApiClient, idOf: (form: Form) => string): Record<string, Action> {
  const calls = api.submissions[":id"];
  const action =
    (note: string, call: (param: { id: string }) => Promise<unknown>): Action =>
    async (form) => {
      await call({ id: pathParameter(idOf(form)) });
      return { note };
    };
  return {
    retry: action("It is in the queue again.", (param) => calls.retry.$post({ param })),
    unclear: action("The flag counts again.", (param) => calls.$patch({ param, json: { clearedFlags: [] } })),
  };
}

/** The saved values of the form that hides a submission. */
export const hidingOf = ({ hiddenReason }: SubmissionView): Fields => ({ reason: hiddenReason ?? "" });

/** The organiser's actions that first check that the page is not stale, since they could undo another organiser's. */
export function rulingActions(api: ApiClient, submission: SubmissionView): Record<string, Action> {
  const calls = api.submissions[":id"];
  const param = { id: submission.id };
  const labelOf = (): string => "the reason for hiding it";
  return {
    /** This clears the flags that the page showed, and none that a re-score has raised since. */
    async clear(form) {
      const shown = form.text("flags").split(" ").filter(isFlag);
      await calls.$patch({ param, json: { clearedFlags: [...submission.clearedFlags, ...shown] } });
      return { note: shown.length > 1 ? "The flags are cleared." : "The flag is cleared." };
    },
    async hide(sent) {
      const hiddenReason = mergeEdits(sent, hidingOf(submission), labelOf).text("reason");
      // If somebody has unhidden the entry meanwhile, a reason that the user left alone is merged as empty.
      if (!hiddenReason) requireUnchanged(sent, hidingOf(submission), labelOf);
      await calls.$patch({ param, json: { hiddenReason } });
      return { note: "It is hidden, and its team can read why." };
    },
    async unhide(form) {
      requireUnchanged(form, hidingOf(submission), labelOf);
      await calls.$patch({ param, json: { hiddenReason: null } });
      return { note: "It is no longer hidden." };
    },
    async withdraw(form) {
      requireUnchanged(form, entryState(submission), (name) => name);
      await calls.withdraw.$post({ param });
      return { note: "It is withdrawn." };
    },
  };
}
