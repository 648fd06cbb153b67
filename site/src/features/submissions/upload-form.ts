/** Runs in the browser. The form works without it. */
import { isNamedZip } from "../../ui/forms/zip-name.ts";

const OUTCOME = "#upload-outcome";

/** The markup cannot require these fields, since a zip needs none of them. */
function fitFields(input: HTMLInputElement, single: HTMLFieldSetElement): void {
  single.disabled = isNamedZip(input.files?.[0]);
  for (const field of single.querySelectorAll("input")) field.required = true;
}

/** A page that is loaded anew has an empty file field, and a file that passes its check is about to be submitted. */
async function checkInPlace(form: HTMLFormElement, button: HTMLElement, input: HTMLInputElement): Promise<void> {
  const response = await fetch(form.action, { method: "POST", body: new FormData(form, button) });
  const outcome = new DOMParser().parseFromString(await response.text(), "text/html").querySelector(OUTCOME);
  if (!outcome) throw new Error("The reply is another page.");
  document.querySelector(OUTCOME)?.replaceWith(outcome);
  outcome.querySelector<HTMLElement>("[tabindex]")?.focus();
  // A browser will not send a file that has changed since it was chosen.
  if (!response.ok) input.value = "";
}

const form = document.querySelector<HTMLFormElement>("#upload");
const input = document.querySelector<HTMLInputElement>("#upload [type=file]");
const single = document.querySelector<HTMLFieldSetElement>("#single-output");

if (form && input && single) {
  let inPlace = true;
  fitFields(input, single);
  input.addEventListener("change", () => fitFields(input, single));
  form.addEventListener("submit", async (event) => {
    const button = event.submitter;
    if (!inPlace || !button?.matches("[value=check]")) return;
    event.preventDefault();
    if (form.ariaBusy || !input.reportValidity()) return;
    form.ariaBusy = "true";
    inPlace = await checkInPlace(form, button, input).then(
      () => true,
      () => false,
    );
    form.ariaBusy = null;
    // Sent the ordinary way, the form leads to the page that says what went wrong.
    if (!inPlace) form.requestSubmit(button);
  });
}
