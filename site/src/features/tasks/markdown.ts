/**
 * Renders an organiser's Markdown. micromark escapes every `<`, `>` and `"` of the text and empties any address with
 * an unsafe scheme, so each tag that is rewritten below is one that micromark wrote itself.
 */
import { escapeUTF8 } from "entities/escape";
import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";

const OPTIONS = {
  extensions: [gfm(), { disable: { null: ["htmlFlow", "htmlText"] } }],
  htmlExtensions: [gfmHtml({ labelTagName: "p", labelAttributes: "hidden" })],
};

const IMAGE = /<img src="([^"]*)" alt="([^"]*)"[^>]*>/g;

/** No page loads anything from another host, so an image becomes a link to it. Inside a link, it becomes its text. */
function imagesAsLinks(html: string): string {
  return html
    .replace(/<a .*?<\/a>/gs, (link) => link.replace(IMAGE, (_, address, text) => text || address))
    .replace(IMAGE, (_, address, text) => `<a href="${address}">${text || address}</a>`);
}

/** The page has the only h1, so the highest heading becomes an h2. */
function lowerHeadings(html: string): string {
  const highest = [1, 2, 3, 4, 5, 6].find((level) => html.includes(`<h${level}>`)) ?? 2;
  return html.replace(/(?<=<\/?h)\d(?=>)/g, (level) => String(Math.min(6, Number(level) - highest + 2)));
}

const DEEP_NESTING = /^(?:[ \t]*(?:>|(?:[-*+]|\d+[.)])[ \t])){20}/m;
const MARKS_IN_A_BLOCK = 500;

/** Parsing is quadratic in a line's nesting and in a block's marks, and would keep the whole Worker waiting. */
function isTooTangled(markdown: string): boolean {
  const blocks = markdown.split(/\n[ \t\r]*\n/);
  return DEEP_NESTING.test(markdown) || blocks.some((block) => block.split(/[*_~[\]]/).length > MARKS_IN_A_BLOCK);
}

export function renderMarkdown(markdown: string): string {
  if (isTooTangled(markdown)) return `<p class="as-typed">${escapeUTF8(markdown)}</p>`;
  return lowerHeadings(imagesAsLinks(micromark(markdown, OPTIONS)))
    .replace(/<a href=""[^>]*>(.*?)<\/a>/gs, "$1")
    .replace(/<input [^>]*>/g, (box) => (box.includes("checked") ? "☑" : "☐"))
    .replaceAll("<table>", '<div class="scrolling" tabindex="0"><table>')
    .replaceAll("</table>", "</table></div>");
}
