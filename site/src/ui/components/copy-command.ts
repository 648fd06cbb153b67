const CONFIRMATION_MS = 2000;

/** Shows the button inside it, which copies the code beside it. */
export class CopyCommand extends HTMLElement {
  connectedCallback(): void {
    const [code, button] = [this.querySelector("code"), this.querySelector("button")];
    if (!code || !button) return;
    const label = button.textContent;
    button.hidden = false;
    button.onclick = async (): Promise<void> => {
      try {
        await navigator.clipboard.writeText(code.textContent);
        button.textContent = "Copied";
      } catch {
        // A page served over plain HTTP has no clipboard, so the reader does the copying.
        getSelection()?.selectAllChildren(code);
        button.textContent = "Selected";
      }
      setTimeout(() => button.replaceChildren(label), CONFIRMATION_MS);
    };
  }
}
