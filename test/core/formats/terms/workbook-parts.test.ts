import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { annotationsOf, codes, problemsOf } from "./examples.ts";

const links = (...pairs) =>
  `<Relationships>${pairs.map(([type, target]) => `<Relationship Id="${type}" Type="a/${type}" Target="${target}"/>`).join("")}</Relationships>`;

/** The workbook is not in `xl`, and its links differ from the parts' names in letter case and in escapes. */
function workbookWith(cell, strings = undefined) {
  const inline = (text) => `<c t="inlineStr"><is><t>${text}</t></is></c>`;
  const parts = {
    "_rels/.rels": links(["officeDocument", "./book/main.xml"]),
    "book/main.xml": '<workbook><sheets><sheet name="Terms" r:id="worksheet"/></sheets></workbook>',
    "book/_rels/main.xml.rels": links(["worksheet", "../data/my%20sheet.xml"], ["sharedStrings", "/strings.xml"]),
    "Data/My Sheet.xml": `<worksheet><sheetData><row>${inline("pump")}${cell}</row></sheetData></worksheet>`,
    ...(strings && { "Strings.xml": strings }),
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])));
}

const SHARED = '<c t="s"><v>0</v></c>';

test.each([
  ["an inline string beside its value", '<c t="inlineStr"><v>pompe</v><is><t>pompe</t></is></c>', undefined],
  ["an inline string in runs", '<c t="inlineStr"><is><r><t>pom</t></r><r><t>pe</t></r></is></c>', undefined],
  ["a shared string", SHARED, "<sst><si><t>pompe</t></si></sst>"],
])("a workbook's parts are found by its links, and %s is read once", (_, cell, strings) => {
  expect(annotationsOf(workbookWith(cell, strings))[1]).toMatchObject([{ source: "pump", targets: ["pompe"] }]);
});

test("a workbook that lacks the shared strings that it uses is refused", () => {
  expect(codes(problemsOf(() => annotationsOf(workbookWith(SHARED))))).toEqual(["unknown_format"]);
});
