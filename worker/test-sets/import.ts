import { SOURCE_FORMATS, type SourceFormat } from "../../core/formats/source-export.ts";
import type { TestSetRead } from "../../core/formats/test-set.ts";
import { languageName } from "../../core/languages.ts";
import { DEFAULT_CONDITION } from "../../core/test-set.ts";
import type { NewTestSet } from "../../schema/api/test-sets.ts";
import type { TestSetRow } from "../../schema/tables/test-sets.ts";
import type { ApiContext } from "../http/router.ts";
import { newId, randomHex } from "../storage/ids.ts";
import { requireStaysClosed } from "../tasks/consequences.ts";
import { findTestSet } from "./lookup.ts";
import { type Saved, saveVersion } from "./save-version.ts";
import { newestVersion } from "./texts.ts";
import { checkAgainstStored, readUpload } from "./upload.ts";

/** Plain text, unless that has no room for the hand-outs or for a segment's line breaks. */
function defaultSourceFormat({ testSet: { conditions, segments }, format }: TestSetRead): SourceFormat {
  const isPlain = conditions[0].name === DEFAULT_CONDITION && !segments.some(({ source }) => source.includes("\n"));
  if (isPlain) return "text";
  return SOURCE_FORMATS.find((name) => name === format && ["wmt25", "wmt26"].includes(name)) ?? "jsonl";
}

function newRow(taskId: string, form: NewTestSet, read: TestSetRead): Omit<TestSetRow, "folder"> {
  const { langs, segments } = read.testSet;
  return {
    id: newId(),
    taskId,
    slug: form.slug,
    title: form.title ?? `${languageName(langs.source)}–${languageName(langs.target)}`,
    sourceLang: langs.source,
    targetLang: langs.target,
    sourceFormat: defaultSourceFormat(read),
    development: form.development ?? false,
    overall: !form.development && (form.overall ?? true),
    segments: segments.length,
    documents: new Set(segments.map(({ doc }) => doc)).size,
    holdoutSeed: randomHex(16),
    releasedAt: null,
    createdAt: Date.now(),
  };
}

/** Reads an upload as a new test set, or as a new version of the one with its slug. */
export async function importTestSet(c: ApiContext, form: NewTestSet): Promise<Saved> {
  const { services, task } = c.var;
  const existing = await findTestSet(services.db, task, form.slug);
  if (!existing && !form.development) await requireStaysClosed(services.db, task, { ...task, allReleased: false });
  const previous = existing && (await newestVersion(services.db, existing));
  const { read, settings } = readUpload(form, previous?.settings);
  if (existing) read.warnings.push(...(await checkAgainstStored(services, existing, form, read.testSet)));
  const set = existing ?? newRow(task.id, form, read);
  return saveVersion(c, { set, previous, read, settings, dryRun: form.dryRun, action: "test_set.import" });
}
