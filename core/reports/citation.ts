/** The BibTeX entry of a publication. */
import { escapeLatex, STAND_IN } from "./latex-text.ts";

interface Cited {
  task: { slug: string; title: string };
  number: number;
  label: string;
  /** This is an ISO time in UTC. */
  publishedAt: string;
}

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/** BibTeX counts even an escaped brace. The outer braces keep the text's capitals, and a name in one piece. */
function verbatim(text: string): string {
  return `{{${escapeLatex(text).replaceAll("\\{", "\\textbraceleft{}").replaceAll("\\}", "\\textbraceright{}")}}}`;
}

/** `address` is the whole URL of the publication's page. */
export function toBibtex({ task, number, label, publishedAt }: Cited, address: string): string {
  const date = new Date(publishedAt);
  const fields = {
    title: verbatim(`${task.title}: ${label}`),
    author: verbatim(`Organisers of ${task.title}`),
    year: `{${date.getUTCFullYear()}}`,
    month: MONTHS[date.getUTCMonth()],
    howpublished: `{Termboard, publication ${number}}`,
    url: `{${address}}`,
  };
  const lines = Object.entries(fields).map(([name, value]) => `  ${name} = ${value},`);
  const hasStandIn = lines.some((line) => line.includes(STAND_IN));
  return [
    ...(hasStandIn ? [`@preamble{"\\providecommand{${STAND_IN}}[2]{#2}"}`] : []),
    `@misc{${task.slug}-results-${number},`,
    ...lines,
    "}",
    "",
  ].join("\n");
}
