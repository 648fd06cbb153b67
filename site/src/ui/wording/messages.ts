/**
 * The API words a refusal for programs and the terminal: with a field's path before it, times in ISO 8601, commands in
 * backticks, and the CLI's option in brackets. A page shows the same sentence in a reader's terms.
 */
import type { Problem } from "../../../../worker/api-types.ts";
import { formatTime } from "./times.ts";

/** The labels of fields whose names need more than spaces and a capital, which are enough for `extraQuota`. */
const LABELS: Record<string, string> = {
  apart: "Leave it out of the overall ranking",
  baseline: "Its systems are baselines",
  better: "Better is",
  blind: "Blind scores",
  closes: "Deadline",
  closesAt: "Deadline",
  conditionDescriptions: "Descriptions",
  dailyQuota: "Daily limit",
  days: "Days that the links work",
  development: "A development set",
  docs: "Documents",
  early: "Start before the close",
  expiresAt: "Expiry",
  handout: "Hand-out",
  higherIsBetter: "Better is",
  langs: "Languages",
  matching: "Term matching",
  opens: "Opening",
  opensAt: "Opening",
  q: "Search",
  sampling: "Sample",
  set: "Test set",
  testset: "Test set",
};

function labelOf(name: string): string {
  if (Object.hasOwn(LABELS, name)) return LABELS[name];
  const words = name.replace(/[A-Z]/g, " $&").replace(/[_-]/g, " ").toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** The path `conditions.0.closesAt` is "Condition 1, deadline", and so is the form's field `closes-0`. */
export function fieldLabel(name: string): string {
  const path = name
    .replace(/^(opens|closes)-(\d+)$/, "conditions.$2.$1")
    .replace(/^condition-(\d+)$/, "conditions.$1.name")
    // A field for each of several things ends in that thing's id, which says nothing to a reader.
    .replace(/-\w{12,}$/, "");
  return path.split(".").reduce((label, part) => {
    if (!label) return labelOf(part);
    if (/^\d+$/.test(part)) return `${label.replace(/s$/, "")} ${Number(part) + 1}`;
    return `${label}, ${labelOf(part).toLowerCase()}`;
  }, "");
}

interface MessagePart {
  kind: "text" | "time" | "code";
  text: string;
}

const FIELD_PATH = /^([a-z]\w*(?:\.\w+)*): /gm;
/** What stands in quotes is somebody's own text. It is matched first, so that it stays as it is. */
const MARKED = /("[^"\n]*"|“[^”\n]*”|`[^`\n]+`|\b\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z| \(`?--[a-z][^()\n]*\))/;

function partOf(marked: string): MessagePart | [] {
  if (marked.startsWith(" (")) return [];
  if (marked.startsWith("`")) return { kind: "code", text: marked.slice(1, -1) };
  return { kind: Number.isNaN(Date.parse(marked)) || !/^\d/.test(marked) ? "text" : "time", text: marked };
}

/** Only an `invalid_request` starts its lines with fields. Another may start with the name of a file. */
export function partsOfMessage(message: string, code?: string): MessagePart[] {
  const labelled =
    code === "invalid_request" ? message.replace(FIELD_PATH, (_, path: string) => `${fieldLabel(path)}: `) : message;
  return labelled.split(MARKED).flatMap((text, index) => (index % 2 === 1 ? partOf(text) : { kind: "text", text }));
}

/** Gives a refusal as plain text, with times in the reader's zone, for a script in the browser to show. */
export function plainMessage({ detail, code }: Pick<Problem, "detail" | "code">): string {
  return partsOfMessage(detail, code)
    .map(({ kind, text }) => (kind === "time" ? formatTime(text) : text))
    .join("");
}
