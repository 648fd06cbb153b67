import type { Condition, HandoutTerm } from "../../base/test-set.ts";
import { joinLines } from "../containers/lines.ts";
import { escapeMarkup } from "../containers/markup-text.ts";
import type { Assignment } from "../format.ts";
import { glossaryTableOf } from "../handout-table.ts";

/** XML has no way to write these. */
const FORBIDDEN = /[^\t\n\r -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

/** The hand-out goes in an attribute, so that WMT's own tools still see the bare text. */
export function writeXmlSource({ langs, segments }: Assignment, { handout }: Condition): string {
  const lines = ['<?xml version="1.0" encoding="utf-8"?>', '<dataset id="termboard">'];
  segments.forEach(({ id, doc, source }, index) => {
    if (doc !== segments[index - 1]?.doc) {
      lines.push(`  <doc id="${escapeMarkup(doc)}" origlang="${langs.source}">`);
      lines.push(`    <src lang="${langs.source}">`, "      <p>");
    }
    lines.push(`        <seg id="${escapeMarkup(id)}"${termsAttribute(handout[index])}>${escapeMarkup(source)}</seg>`);
    if (doc !== segments[index + 1]?.doc) lines.push("      </p>", "    </src>", "  </doc>");
  });
  lines.push("</dataset>");
  return joinLines(lines).replace(FORBIDDEN, " ");
}

function termsAttribute(terms: HandoutTerm[]): string {
  if (terms.length === 0) return "";
  // Between single quotes, JSON's double ones can stay as they are.
  return ` terms='${escapeMarkup(JSON.stringify(glossaryTableOf(terms))).replaceAll("&quot;", '"')}'`;
}
