import { formatTime } from "../wording/times.ts";

/** Moves the time inside it from UTC to the reader's zone. */
export class LocalTime extends HTMLElement {
  connectedCallback(): void {
    const time = this.querySelector("time");
    if (!time) return;
    time.title = formatTime(time.dateTime, "UTC");
    time.textContent = formatTime(time.dateTime);
  }
}
