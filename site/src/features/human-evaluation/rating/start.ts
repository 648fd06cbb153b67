import { parseResponse } from "hono/client";
import type { Assignment } from "../../../../../worker/api-types.ts";
import { calls, reasonOf } from "./calls.ts";
import { part, showFailure } from "./screen.ts";
import { Sitting } from "./sitting.ts";

function begin(assignment: Assignment): Promise<void> {
  const sitting = new Sitting(assignment);
  part("rater").textContent = assignment.rater.name;
  for (const hidden of document.querySelectorAll("[data-once-open]")) hidden.removeAttribute("hidden");
  part("back").onclick = () => sitting.move(-1);
  part("next").onclick = () => sitting.move(1);
  for (const id of ["resume", "retry"]) part(id).onclick = () => sitting.resume();
  addEventListener("online", () => sitting.drafts.unsaved && sitting.resume());
  addEventListener("beforeunload", (event) => {
    if (sitting.drafts.unsaved) event.preventDefault();
  });
  addEventListener("keydown", ({ key, code, repeat, altKey, ctrlKey, metaKey }) => {
    if (repeat || altKey || ctrlKey || metaKey) return;
    // By its place, since French and Persian keyboards have other characters there.
    const digit = /^(?:Digit|Numpad)([1-5])$/.exec(code);
    if (key === "ArrowLeft" || key === "ArrowRight") sitting.move(key === "ArrowLeft" ? -1 : 1);
    else if (digit) sitting.press(Number(digit[1]) - 1);
  });
  return sitting.resume();
}

// The fragment is the rater's token, so the skip link must not replace it, and another one is another rater.
document.querySelector(".skip")?.addEventListener("click", (event) => {
  event.preventDefault();
  part("place").focus();
});
addEventListener("hashchange", () => location.reload());
part("retry").onclick = () => location.reload();

parseResponse(calls.$get()).then(begin, (error) => showFailure(reasonOf(error)));
