/** Runs in the browser before a `PostForm` is sent. It ignores a double click, and checks the chosen files. */

/** The server acts on a form only once in any case. Ignoring a second click saves uploading the files twice. */
const PAUSE_MS = 3000;

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || !(form instanceof HTMLFormElement) || !form.matches("[method=post]")) return;
  // With a `formtarget` the reply opens in another tab, and this form stays in use.
  if (event.submitter?.hasAttribute("formtarget")) return;
  if (form.ariaBusy) return event.preventDefault();
  form.ariaBusy = "true";
  setTimeout(() => form.removeAttribute("aria-busy"), PAUSE_MS);
});

/** The form that is being sent for real, and whose files have just been tried. */
let tried: HTMLFormElement | undefined;

async function isReadable(file: File): Promise<boolean> {
  const reader = file.stream().getReader();
  try {
    await reader.read();
    await reader.cancel();
    return true;
  } catch {
    return false;
  }
}

function askAgain(input: HTMLInputElement, file: File): void {
  const message = document.createElement("p");
  message.className = "small file-changed";
  message.role = "alert";
  message.textContent = `${file.name} has changed or moved since you chose it, so nothing was sent. Choose it again.`;
  input.value = "";
  input.insertAdjacentElement("afterend", message);
  input.addEventListener("change", () => message.remove(), { once: true });
  input.closest("details")?.setAttribute("open", "");
  input.focus();
}

/**
 * A browser will not send a file that has changed since it was chosen, and Chrome then leaves the page for an error of
 * its own. So a form is held back until each of its files has proved readable, and asks again for any that has not.
 */
async function holdBack(event: SubmitEvent): Promise<void> {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form === tried) return;
  const inputs = [...form.querySelectorAll<HTMLInputElement>("[type=file]:enabled")];
  const chosen = inputs.flatMap((input) => Array.from(input.files ?? [], (file) => ({ input, file })));
  if (chosen.length === 0) return;
  event.preventDefault();
  event.stopPropagation();

  const readable = await Promise.all(chosen.map(({ file }) => isReadable(file)));
  const changed = chosen.filter((_, index) => !readable[index]);
  for (const { input, file } of changed) askAgain(input, file);
  if (changed.length > 0) return;
  // A form cannot be sent from within its own submit event, so this waits for the next task.
  setTimeout(() => {
    tried = form;
    form.requestSubmit(event.submitter);
    tried = undefined;
  });
}

// This listener captures the event, so that other listeners see only the one that is let through.
document.addEventListener("submit", holdBack, { capture: true });
