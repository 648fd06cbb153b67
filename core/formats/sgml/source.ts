import type { Condition, HandoutTerm, Span } from "../../base/test-set.ts";
import { assign } from "../../terms/assignment.ts";
import { type Matcher, Search } from "../../terms/matcher.ts";
import { spanOf } from "../../terms/stretch.ts";
import { joinLines } from "../containers/lines.ts";
import { escapeMarkup } from "../containers/markup-text.ts";
import type { Assignment } from "../format.ts";

/** The source as a `<srcset>`, with the hand-out in `<term>` tags. */
export function writeSgmlSource({ langs, segments }: Assignment, { handout }: Condition, matcher: Matcher): string {
  const lines = [`<srcset setid="termboard" srclang="${langs.source}" trglang="${langs.target}">`];
  segments.forEach(({ id, doc, source }, index) => {
    if (doc !== segments[index - 1]?.doc)
      lines.push(`<doc docid="${escapeMarkup(doc)}" origlang="${langs.source}">`, "<p>");
    lines.push(`<seg id="${escapeMarkup(id)}">${tagTerms(source, handout[index], matcher)}</seg>`);
    if (doc !== segments[index + 1]?.doc) lines.push("</p>", "</doc>");
  });
  lines.push("</srcset>");
  return joinLines(lines);
}

function tagTerms(source: string, terms: HandoutTerm[], matcher: Matcher): string {
  let tagged = "";
  let position = 0;
  for (const { term, span } of placeTerms(source, terms, matcher)) {
    // Two terms may share a compound. The first takes the word, and the second is an empty tag after it.
    const start = Math.max(span[0], position);
    const end = Math.max(span[1], position);
    const targets = term.targets.map((target) => escapeMarkup(target).replaceAll("|", "&#124;")).join("|");
    tagged += escapeMarkup(source.slice(position, start));
    tagged += `<term src="${escapeMarkup(term.source)}" tgt="${targets}">${escapeMarkup(source.slice(start, end))}</term>`;
    position = end;
  }
  return tagged + escapeMarkup(source.slice(position));
}

/** A hand-out has no spans, so each term is looked for. One that is not found gets an empty span after the text. */
function placeTerms(source: string, terms: HandoutTerm[], matcher: Matcher): { term: HandoutTerm; span: Span }[] {
  if (terms.length === 0) return [];
  const tokens = matcher.tokenize(source);
  const dues = terms.map((term) => matcher.form(term.source)).map((form) => ({ term: form.key, forms: [form] }));
  const afterText: Span = [source.length, source.length];
  return assign(new Search(dues, matcher).scan(tokens).candidates, () => false)
    .map((match, index) => ({ term: terms[index], span: match ? spanOf(match, tokens) : afterText }))
    .sort((a, b) => a.span[0] - b.span[0]);
}
