/**
 * Runs in the browser, which forgets a form's files when it leaves the page. So the import form is sent from here, and
 * its preview or its refusal is shown in the form, which can then be saved with the same files.
 */
const form = document.querySelector<HTMLFormElement>("form[data-test-sets]");
const answer = form?.querySelector("[data-answer]");

function paragraph(role: "status" | "alert", text: string): HTMLElement {
  return Object.assign(document.createElement("p"), { role, textContent: text });
}

/** Finds the preview or the refusal in the reply. Of the error page, as after a sign-out, it takes the first sentences. */
function answerIn(html: string): HTMLElement {
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const note of page.querySelectorAll("[data-without-script]")) note.remove();
  const texts = Array.from(page.querySelectorAll("main h1, main p"), ({ textContent }) => textContent).slice(0, 2);
  return (
    page.querySelector<HTMLElement>("#preview") ??
    page.querySelector<HTMLElement>(".organiser [role=alert]") ??
    paragraph("alert", texts.join(". ") || "The server failed. Try again.")
  );
}

async function send(form: HTMLFormElement, body: FormData): Promise<HTMLElement | undefined> {
  try {
    // Following the redirect here would use up the note that the next page shows.
    const response = await fetch(location.href, { method: "POST", body, redirect: "manual" });
    if (response.type !== "opaqueredirect") return answerIn(await response.text());
  } catch {
    return paragraph("alert", "The form could not be sent. If a file has changed since you chose it, choose it again.");
  }
  const slug = form.dataset.slug ?? (String(body.get("slug")).trim() || String(body.get("langs")).trim());
  location.assign(`${form.dataset.testSets}/${slug}`);
  return undefined;
}

if (form && answer) {
  let edits = 0;
  // An edit of the form makes its preview out of date.
  form.addEventListener("input", ({ target }) => {
    if (target instanceof Node && answer.contains(target)) return;
    edits++;
    answer.replaceChildren();
  });
  form.addEventListener("submit", async (event) => {
    if (event.defaultPrevented || event.submitter?.hasAttribute("formtarget")) return;
    event.preventDefault();
    if (form.ariaBusy) return;
    const body = new FormData(form, event.submitter);
    const editsBefore = edits;
    form.ariaBusy = "true";
    answer.replaceChildren(paragraph("status", "Reading the files…"));
    const shown = await send(form, body);
    if (!shown) return;
    form.ariaBusy = null;
    if (edits !== editsBefore && shown.id === "preview") return;
    answer.replaceChildren(shown);
    shown.tabIndex = -1;
    shown.focus();
  });
}
