/** Runs in the browser, and lets the upload form check a file without leaving the page. The form works without it. */
import { mayNamePlace } from "../../../../core/formats/placing-name.ts";
import { isNamedZip } from "../../ui/forms/zip-name.ts";

const MESSAGE = "#upload-message";

/** The markup cannot require these fields, since a zip needs none of them, and a file's name can stand in for them. */
function fitFields(input: HTMLInputElement, single: HTMLFieldSetElement): void {
  single.disabled = isNamedZip(input.files?.[0]);
  for (const field of single.querySelectorAll("input")) field.required = !mayNamePlace(input.files?.[0]?.name ?? "");
}

/** Shows the check's answer in place. Loading a new page would empty the file field, just before the file is submitted. */
async function checkInPlace(form: HTMLFormElement, button: HTMLElement, input: HTMLInputElement): Promise<void> {
  const response = await fetch(form.action, { method: "POST", body: new FormData(form, button) });
  const message = new DOMParser().parseFromString(await response.text(), "text/html").querySelector(MESSAGE);
  if (!message) throw new Error("The reply is another page.");
  document.querySelector(MESSAGE)?.replaceWith(message);
  message.querySelector<HTMLElement>("[tabindex]")?.focus();
  // A refused file will be edited, and a browser will not send a file that has changed since it was chosen.
  if (!response.ok) input.value = "";
}

const form = document.querySelector<HTMLFormElement>("#upload");
const input = document.querySelector<HTMLInputElement>("#upload [name=file]");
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
