/** Turns an item into texts and questions on the screen, and the rater's answers into a judgement. */
import type { Judgement } from "../../../../../core/human-evaluation/sample.ts";
import type { RatingItem } from "../../../../../worker/api-types.ts";
import type { LangAttributes, LangAttributesPair } from "../../../ui/wording/lang-attributes.ts";
import { type MarkedText, piecesOf } from "../../analysis/pieces.ts";

export interface Question {
  title: string;
  /** In a term check, this is the index of the occurrence that the question is about. */
  term?: number;
  options: readonly string[];
}

/**
 * For each question, the index of the chosen option, or null. An option's key on the keyboard is its index plus one.
 */
export type Answers = (number | null)[];

export const GRADES = ["Very bad", "Bad", "Acceptable", "Good", "Very good"] as const;
const SIDES = ["a", "equal", "b"] as const;

export function questionsOf(item: RatingItem): Question[] {
  if (item.kind === "comparison") {
    return [{ title: "Which is the better translation?", options: ["A is better", "Equal", "B is better"] }];
  }
  if (item.kind === "scores") {
    const rigid = `Terms, rigid: worded as ${item.references.length > 0 ? "in the reference" : "listed"}`;
    const ofTerms = item.terms.length > 0 ? [rigid, "Terms, flexible: any correct wording"] : [];
    return ["Overall quality", ...ofTerms].map((title) => ({ title, options: GRADES }));
  }
  return item.terms.map((_, term) => ({ title: `Term ${term + 1}:`, term, options: ["Correct", "Not correct"] }));
}

export function answersIn(judgement: Judgement): Answers {
  if (judgement.kind === "comparison") return [SIDES.indexOf(judgement.better)];
  if (judgement.kind === "terms") return judgement.correct.map((correct) => (correct ? 0 : 1));
  return [judgement.overall, judgement.rigid, judgement.flexible].flatMap((score) => (score ? score - 1 : []));
}

/** Gives undefined until every question is answered. */
export function judgementOf(kind: RatingItem["kind"], answers: Answers): Judgement | undefined {
  if (!answers.every((answer) => answer !== null)) return undefined;
  if (kind === "comparison") return { kind, better: SIDES[answers[0]] };
  if (kind === "terms") return { kind, correct: answers.map((answer) => answer === 0) };
  const [overall, rigid = null, flexible = null] = answers.map((answer) => answer + 1);
  return { kind, overall, rigid, flexible };
}

type Content = Node | string;
type ItemWithTerms = Exclude<RatingItem, { kind: "comparison" }>;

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

function scrolling(pane: HTMLElement, label: string): HTMLElement {
  return Object.assign(pane, { className: "pane", tabIndex: 0, role: "group", ariaLabel: label });
}

function passage(label: string, language: LangAttributes, content: Content[], className = ""): HTMLElement {
  const text = element("div", language, ...content.filter((part) => part !== ""));
  const isLong = (text.textContent ?? "").length > LONGEST_UNBOUNDED;
  const parts = [element("h3", {}, label), isLong ? scrolling(text, label) : text];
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

function termPair({ source, targets }: ItemWithTerms["terms"][number], languages: LangAttributesPair): Content[] {
  const forms = targets.flatMap((target) => [" / ", element("bdi", languages.target, target)]).slice(1);
  return [element("bdi", languages.source, source), " → ", ...forms];
}

function termList({ terms }: ItemWithTerms, languages: LangAttributesPair): HTMLElement[] {
  const distinct = new Map(terms.map((term) => [JSON.stringify(term), term]));
  const rows = Array.from(distinct.values(), (term) => element("li", {}, ...termPair(term, languages)));
  if (rows.length === 0) return [];
  const list = element("ul", {}, ...rows);
  const shown = rows.length > MOST_QUESTIONS_UNBOUNDED ? scrolling(element("section", {}, list), "Terms") : list;
  return [element("div", { className: "passage" }, element("h3", {}, "Terms"), shown)];
}

export function renderTexts(item: RatingItem, languages: LangAttributesPair): HTMLElement[] {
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

export function renderQuestions(questions: HTMLFieldSetElement[]): HTMLElement {
  const all = element("div", {}, ...questions);
  return questions.length > MOST_QUESTIONS_UNBOUNDED ? scrolling(all, "Questions") : all;
}

/** The options are plain buttons, since the arrow keys would choose each radio button that they pass. */
export function renderQuestion(
  { title, term, options }: Question,
  item: RatingItem,
  languages: LangAttributesPair,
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
