import type { HandoutTerm } from "../../base/test-set.ts";
import type { Reading } from "../reading.ts";
import { tidy } from "./tidy.ts";

/**
 * An entry of a glossary or a hand-out from the values that JSON gives for it, or none if it is flawed. Its target is
 * one value or a list. A blank form among others is dropped alone.
 */
export function readEntry(reading: Reading, source: unknown, target: unknown, line?: number): HandoutTerm[] {
  const values = [source, ...(Array.isArray(target) ? target : [target])];
  if (!values.every(isText)) {
    reading.flawed.add("notText", values, line);
    return [];
  }
  const [term, ...forms] = values.map((value) => String(value ?? ""));
  const targets = forms.filter(tidy);
  if (tidy(term) && targets.length > 0) return [{ source: term, targets }];
  reading.flawed.add("incomplete", values, line);
  return [];
}

/** The entries of a list of `{source, targets}`. */
export function readEntries(reading: Reading, items: readonly unknown[], line?: number): HandoutTerm[] {
  return items.flatMap((item) => {
    const { source = item, targets }: { source?: unknown; targets?: unknown } = Object(item);
    return readEntry(reading, source, targets, line);
  });
}

/** Tools that export tables write null for an empty cell, and a number for a term such as 112. */
function isText(value: unknown): boolean {
  return typeof value === "string" || typeof value === "number" || value === null || value === undefined;
}
