/**
 * Runs in the browser, which will not send a file that has changed since it was chosen: Chrome leaves the page for an
 * error of its own. So a form with files is held back until each has proved readable, and asks again for any that is not.
 */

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

// It captures the event, so that other listeners see only the one that is let through.
document.addEventListener("submit", holdBack, { capture: true });
