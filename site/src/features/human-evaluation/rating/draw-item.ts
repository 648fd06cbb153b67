import type { RatingItem } from "../../../../../worker/api-types.ts";
import type { Language, Languages } from "../../analysis/segments/language.ts";
import { type MarkedText, piecesOf } from "../../analysis/segments/pieces.ts";
import type { Question } from "./questions.ts";

type Content = Node | string;
type Shown = Exclude<RatingItem, { kind: "comparison" }>;

/** A whole document scrolls in a pane of its own, and so do its questions, or the page would be many screens tall. */
const LONGEST_UNBOUNDED = 1500;
const MOST_QUESTIONS_UNBOUNDED = 20;

function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: Content[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.replaceChildren(...children);
  return made;
}

function bounded(pane: HTMLElement, label: string): HTMLElement {
  return Object.assign(pane, { className: "pane", tabIndex: 0, role: "group", ariaLabel: label });
}

function passage(label: string, language: Language, content: Content[], className = ""): HTMLElement {
  const text = element("div", language, ...content.filter((part) => part !== ""));
  const isLong = (text.textContent ?? "").length > LONGEST_UNBOUNDED;
  const parts = [element("h3", {}, label), isLong ? bounded(text, label) : text];
  return element("div", { className: `passage ${className}` }, ...parts);
}

function marked(text: MarkedText, numbered: boolean): Content[] {
  return piecesOf(text).flatMap(({ text: words, within, ending }) => [
    within.length ? element("mark", {}, words) : words,
    ...(numbered && ending.length ? [element("sup", { dir: "ltr" }, ending.map((term) => term + 1).join())] : []),
  ]);
}

function withGaps(stretches: string[]): Content[] {
  const gap = (): Node => element("span", { className: "gap", lang: "en" }, "term");
  return stretches.flatMap((text, index) => (index ? [gap(), text] : [text]));
}

function termPair({ source, targets }: Shown["terms"][number], languages: Languages): Content[] {
  const forms = targets.flatMap((target) => [" / ", element("bdi", languages.target, target)]).slice(1);
  return [element("bdi", languages.source, source), " → ", ...forms];
}

function termList({ terms }: Shown, languages: Languages): HTMLElement[] {
  const distinct = new Map(terms.map((term) => [JSON.stringify(term), term]));
  const rows = Array.from(distinct.values(), (term) => element("li", {}, ...termPair(term, languages)));
  if (rows.length === 0) return [];
  const list = element("ul", {}, ...rows);
  const shown = rows.length > MOST_QUESTIONS_UNBOUNDED ? bounded(element("section", {}, list), "Terms") : list;
  return [element("div", { className: "passage" }, element("h3", {}, "Terms"), shown)];
}

export function drawTexts(item: RatingItem, languages: Languages): HTMLElement[] {
  const { source, target } = languages;
  if (item.kind === "comparison") {
    const sides = [passage("A", target, withGaps(item.a), "judged"), passage("B", target, withGaps(item.b), "judged")];
    return [passage("Source", source, [item.source]), element("div", { className: "sides" }, ...sides)];
  }
  const numbered = item.kind === "terms";
  return [
    passage("Source", source, marked(item.source, numbered)),
    ...item.references.map((reference) => passage("Reference", target, marked(reference, numbered))),
    ...(numbered ? [] : termList(item, languages)),
    passage("Translation to judge", target, [item.output], "judged"),
  ];
}

export function drawQuestions(questions: HTMLFieldSetElement[]): HTMLElement {
  const all = element("div", {}, ...questions);
  return questions.length > MOST_QUESTIONS_UNBOUNDED ? bounded(all, "Questions") : all;
}

/** Buttons, since arrow keys would choose each radio button that they pass. */
export function drawQuestion(
  { title, term, options }: Question,
  item: RatingItem,
  languages: Languages,
  choose: (option: number) => void,
): HTMLFieldSetElement {
  const about = term !== undefined && "terms" in item ? [" ", ...termPair(item.terms[term], languages)] : [];
  const buttons = options.map((label, option) =>
    element(
      "button",
      // An answer may scroll the page, and the second tap of a double tap would then land on another question.
      { type: "button", className: "button", onclick: ({ detail }) => detail > 1 || choose(option) },
      element("kbd", {}, String(option + 1)),
      " ",
      label,
    ),
  );
  const disabled = item.kind === "comparison" && item.final;
  return element(
    "fieldset",
    { tabIndex: -1, disabled },
    element("legend", {}, title, ...about),
    element("div", { className: "options" }, ...buttons),
  );
}
