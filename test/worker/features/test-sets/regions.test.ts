import { expect, test } from "vitest";
import { ADMIN, ok, refusal } from "../../installation.ts";
import { createTask, file } from "../../shared-task.ts";

const texts = () => ({
  source: file("Open the file.\n"),
  reference: file("Abra o arquivo, ou ficheiro.\n"),
  terms: file("English,Portuguese (Portugal),pt_BR\nfile,ficheiro,arquivo\n"),
});

async function taskWith(...pairs) {
  const { slug } = await createTask({ holdout: 0 });
  const sets = `/tasks/${slug}/testsets`;
  for (const langs of pairs) await ok(`POST ${sets}`, ADMIN, { form: { slug: langs, langs, ...texts() } });
  return { path: `/tasks/${slug}`, sets };
}

test("two regions of a language stand in one task, and each keeps its own terms in later versions", async () => {
  const { path, sets } = await taskWith("en-pt-BR", "en-pt-PT");
  const { testSets } = await ok(`GET ${path}`, ADMIN);
  expect(testSets).toContainEqual(expect.objectContaining({ langs: "en-pt-BR", title: "English–Portuguese (BR)" }));

  for (const [slug, form] of [
    ["en-pt-BR", "arquivo"],
    ["en-pt-PT", "ficheiro"],
  ]) {
    const exported = await ok(`GET ${sets}/${slug}/export`, ADMIN);
    const text = typeof exported === "string" ? exported : JSON.stringify(exported);
    expect(JSON.parse(text).terms).toMatchObject([{ targets: [form] }]);
    for (const sent of [{ terms: texts().terms }, { langs: "en-pt", testset: file(text) }]) {
      expect(await ok(`POST ${sets}`, ADMIN, { form: { slug, ...sent } })).toMatchObject({ version: 1, langs: slug });
    }
  }
  const sibling = { slug: "en-pt-BR", langs: "en-pt-PT", ...texts() };
  expect(await refusal(`POST ${sets}`, ADMIN, { form: sibling })).toEqual([409, "source_changed"]);
});

test("a test set without a region stays so when a new version names one for its files", async () => {
  const { sets } = await taskWith();
  await ok(`POST ${sets}`, ADMIN, { form: { slug: "pt", langs: "en-pt", ...texts(), terms: file("file,pasta\n") } });
  const next = await ok(`POST ${sets}`, ADMIN, { form: { slug: "pt", langs: "en-pt-BR", terms: texts().terms } });
  expect(next).toMatchObject({ version: 2, langs: "en-pt", occurrences: 1 });
});

test("a term bank is not applied to a sibling's test set", async () => {
  const { path } = await taskWith("en-pt-BR");
  const bank = await ok(`POST ${path}/termbanks`, ADMIN, { json: { slug: "bank", langs: "en-pt-PT" } });
  expect(bank.langs).toBe("en-pt-PT");
  const applying = refusal(`POST ${path}/termbanks/bank/apply`, ADMIN, { json: { testset: "en-pt-BR" } });
  expect(await applying).toEqual([422, "wrong_language"]);
});
