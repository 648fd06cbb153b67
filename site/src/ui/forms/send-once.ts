// The server acts on a form once in any case. This spares a double click the second upload of its files.
const PAUSE_MS = 3000;

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || !(form instanceof HTMLFormElement) || !form.matches("[method=post]")) return;
  // Its reply opens elsewhere, and this page stays in use.
  if (event.submitter?.hasAttribute("formtarget")) return;
  if (form.ariaBusy) return event.preventDefault();
  form.ariaBusy = "true";
  setTimeout(() => form.removeAttribute("aria-busy"), PAUSE_MS);
});
