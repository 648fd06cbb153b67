import { expect, test } from "vitest";
import { readTestSet } from "../../../../library/index.ts";
import { codes, file, langs, lines, problem, problemsOf, sgml, whole } from "../examples.ts";

const valve = (text) => `<term id="4" src="valve" tgt="vanne|clapet">${text}</term>`;
const seal = (text) => `<term src="seal" tgt="joint">${text}</term>`;
const refset = (text) => sgml("refset", [text]);
const segmentOf = (text) => whole(refset(text)).testSet.segments[0];
const tagged = ({ references, terms }) => terms.map(({ referenceSpan }) => references[0].slice(...referenceSpan));
const pair = (source, ...references) =>
  readTestSet({ langs, source: file(source), references: references.map((text) => file(text)) });

test("a term tag is an occurrence, with its forms and its place in the reference", () => {
  expect(segmentOf(` la ${valve(" vanne ")} fuit `)).toStrictEqual({
    id: "1",
    doc: "manual",
    source: "",
    references: ["la vanne fuit"],
    terms: [{ source: "valve", targets: ["vanne", "clapet"], referenceSpan: [3, 8] }],
  });
});

test.each([
  [`${valve(" vanne ")} ${seal(" joint ")}`, "vanne joint", ["vanne", "joint"]],
  [`l'électro${valve("vanne")}.`, "l'électrovanne.", ["vanne"]],
  [`la${valve(" vanne ")}fuit`, "la vanne fuit", ["vanne"]],
  [`le ${seal(` joint de ${valve(" vanne ")} `)} fuit`, "le joint de vanne fuit", ["joint de vanne", "vanne"]],
  [`😀 &amp; &#233; ${valve("vanne")}`, "😀 & é vanne", ["vanne"]],
  [`a < b  & c&d; &amp;lt; ${valve("vanne")}`, "a < b  & c&d; &lt; vanne", ["vanne"]],
])("%s reads as %j", (text, reference, forms) => {
  const segment = segmentOf(text);
  expect(segment.references).toEqual([reference]);
  expect(tagged(segment)).toEqual(forms);
});

test("an empty tag is an occurrence with no span", () => {
  expect(segmentOf(`fuite ${seal(" ")}`).terms).toStrictEqual([{ source: "seal", targets: ["joint"] }]);
});

test("forms are split at a bare bar, trimmed, decoded and listed once", () => {
  const { terms } = segmentOf('<term src="a > b" tgt=" R&amp;D | a&#124;b||R&amp;D">x</term>');
  expect(terms[0]).toMatchObject({ source: "a > b", targets: ["R&D", "a|b"] });
});

test("tags may have any case, quotes and layout, and comments are skipped", () => {
  const text = `<?xml version="1.0"?>\n<mteval><REFSET TRGLANG=FR_XX><DOC DocID='d'><!-- <seg id="0">x</seg> -->
    <SEG\n id = 1 >\r\nUn\r\ndeux\r\n</SEG ><seg id=2/></DOC></REFSET></mteval>`;
  expect(whole(text).testSet.segments).toMatchObject([
    { doc: "d", id: "1", references: ["Un\ndeux"] },
    { doc: "d", id: "2", references: [""] },
  ]);
});

test("the source's tags give source spans, paired by term and then in order", () => {
  const source = sgml("srcset", [`${valve("valve")} ${seal("seals")} ${valve("valves")}`]);
  const { testSet, warnings } = pair(source, refset(`${seal("joints")} ${valve("vanne")} ${valve("vannes")}`));
  const [segment] = testSet.segments;
  expect(segment.terms.map(({ sourceSpan }) => segment.source.slice(...sourceSpan))).toEqual([
    "seals",
    "valve",
    "valves",
  ]);
  expect(warnings).toEqual([]);
});

test("tags hand out nothing, since their forms may come from the reference", () => {
  const { conditions } = pair(sgml("srcset", [valve("valve")]), refset(valve("vanne"))).testSet;
  expect(conditions).toEqual([{ name: "default", handout: [[]] }]);
});

test("a tag that only the source has gets a warning", () => {
  const { testSet, warnings } = pair(sgml("srcset", [valve("valve") + seal("seal")]), refset(valve("vanne")));
  expect(testSet.segments[0].terms).toHaveLength(1);
  expect(codes(warnings)).toEqual(["unpaired_terms"]);
});

test("the source's tags are the occurrences when no reference has any", () => {
  expect(pair(sgml("srcset", [valve("valve")]), "vanne\n").testSet.segments[0].terms).toStrictEqual([
    { source: "valve", targets: ["vanne", "clapet"], sourceSpan: [0, 5] },
  ]);
});

test("the tags of a second reference give no span in the first", () => {
  expect(pair("valve\n", "clapet\n", refset(valve("vanne"))).testSet.segments[0].terms).toStrictEqual([
    { source: "valve", targets: ["vanne", "clapet"] },
  ]);
});

test("a reference is matched to the source by id", () => {
  const names = [1, 2].map((id) => ({ doc: "d", id }));
  const { testSet } = pair(sgml("srcset", ["One", "Two"], names), sgml("refset", ["Deux", "Un"], names.toReversed()));
  expect(testSet.segments.map(({ references }) => references[0])).toEqual(["Un", "Deux"]);
});

test("a plain source takes its ids from the reference", () => {
  const { segments } = pair(lines(["One", "Two", "Three"]), sgml("refset", ["Un", "Deux", "Trois"])).testSet;
  expect(segments[2]).toMatchObject({ doc: "leaflet", id: "1", source: "Three" });
});

test.each([
  ["invalid_sgml", 3, "never closed", refset('<term src="a" tgt="b">x')],
  ["invalid_sgml", 3, "closes nothing", refset("x</term>")],
  ["invalid_sgml", 3, "has no tgt", refset('<term src="a" tgt="|">x</term>')],
  ["invalid_sgml", 3, "has no src", refset('<term tgt="b">x</term>')],
  ["invalid_sgml", 3, "malformed", refset('<term src="5" pipe" tgt="b">x</term>')],
  ["invalid_sgml", 3, "has no id", refset("x").replace(' id="1"', "")],
  ["invalid_sgml", 3, "never closed", sgml("refset", ["x", "y"]).replace("</seg>", "")],
  ["invalid_sgml", 1, "cut off", refset("x").replace("</refset>", "")],
  ["repeated_id", 6, "from line 3", sgml("refset", ["x", "y"]).replace('id="2"', 'id="1"')],
  ["entity_definition", 1, "not allowed", `<!DOCTYPE refset [<!ENTITY a "b">]>\n${refset("&a;")}`],
  ["empty_file", undefined, "no segments", "<refset>\n</refset>\n"],
])("a reference is refused as %s on line %s, saying %s", (code, line, words, text) => {
  expect(problemsOf(() => whole(text))[0]).toEqual(problem(code, line, words));
});

test("a source is refused as a reference", () => {
  const references = [file(sgml("srcset", ["x"]))];
  expect(problemsOf(() => readTestSet({ langs, references }))[0]).toEqual(
    problem("source_as_reference", 1, "<refset>"),
  );
});
