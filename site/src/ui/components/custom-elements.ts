/** The elements that `Command` and `Time` render, which the layout defines in the browser. Both read without a script. */

import { formatTime } from "../wording/times.ts";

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

/** Moves the time inside it from UTC to the reader's zone. */
export class LocalTime extends HTMLElement {
  connectedCallback(): void {
    const time = this.querySelector("time");
    if (!time) return;
    time.title = formatTime(time.dateTime, "UTC");
    time.textContent = formatTime(time.dateTime);
  }
}
