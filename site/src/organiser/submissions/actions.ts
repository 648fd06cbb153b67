import { type ApiClient, pathParameter } from "../../api/client.ts";
import type { Action } from "../../forms/actions.ts";
import type { Form } from "../../forms/read-form.ts";

/** What an organiser can do to a submission, which `idOf` names. */
export function submissionActions(api: ApiClient, idOf: (form: Form) => string): Record<string, Action> {
  const calls = api.submissions[":id"];
  const action =
    (note: string, call: (param: { id: string }, form: Form) => Promise<unknown>): Action =>
    async (form) => {
      await call({ id: pathParameter(idOf(form)) }, form);
      return { note };
    };
  return {
    retry: action("It is in the queue again.", (param) => calls.retry.$post({ param })),
    clear: action("The flag is cleared.", (param) => calls.$patch({ param, json: { stuffingCleared: true } })),
    unclear: action("The flag counts again.", (param) => calls.$patch({ param, json: { stuffingCleared: false } })),
    hide: action("It is hidden, and its team can read why.", (param, form) =>
      calls.$patch({ param, json: { hiddenReason: form.text("reason") } }),
    ),
    unhide: action("It is no longer hidden.", (param) => calls.$patch({ param, json: { hiddenReason: null } })),
    withdraw: action("It is withdrawn.", (param) => calls.withdraw.$post({ param })),
  };
}
