/**
 * What a page calls a field of a form or of the API. Most names need only spaces and a capital, as `extraQuota` does.
 * These are the others.
 */
const LABELS: Record<string, string> = {
  apart: "Leave it out of the overall ranking",
  baseline: "Its systems are baselines",
  better: "Better is",
  blind: "Blind scores",
  closes: "Deadline",
  closesAt: "Deadline",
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
