import { createRoute, z } from "@hono/zod-openapi";
import { DEFAULT_CONDITION } from "../../../core/base/test-set.ts";
import { SOURCE_FORMATS, writeSource } from "../../../core/formats/source-export.ts";
import { parseTags } from "../../../core/formats/texts/tagged-text.ts";
import { writeTestSet } from "../../../core/formats/texts/termboard-jsonl.ts";
import { blankable, SetPath } from "../../../schema/api/fields.ts";
import { ImportReport } from "../../../schema/api/test-sets.ts";
import { boardOf } from "../../model/boards.ts";
import { drawHoldout } from "../../model/holdout.ts";
import { forHiddenData, requireSource } from "../../model/policy.ts";
import { download, FILE, json, REFUSALS, router, SET } from "../../model/router.ts";
import { loadConditions, loadReport, loadSource, loadVersion } from "../../model/test-set-files.ts";
import { conditionsOf, newestEdition, newestVersion } from "../../model/test-sets.ts";
import { loadLanguages } from "../../platform/languages.ts";
import { AWAITS_RESCORE } from "./save-version.ts";

const SourceQuery = z.object({
  condition: blankable(z.string()).describe("Whose terms to hand out. Where there are several, none by default."),
  format: blankable(z.enum(SOURCE_FORMATS)).describe("The test set's `sourceFormat` by default."),
  tags: blankable(z.string()).describe(
    "Three tags with spaces between them, for the format `tagged`, which they imply.",
  ),
});

const Holdout = z.object({ share: z.number(), segments: z.array(z.object({ doc: z.string(), id: z.string() })) });

export const textRoutes = router()
  .openapi(
    createRoute({
      method: "get",
      path: `${SET}/source`,
      summary: "Download the file to translate",
      request: { params: SetPath, query: SourceQuery },
      responses: { 200: FILE, ...REFUSALS },
    }),
    async (c) => {
      const { services, actor, task, set } = c.var;
      const { condition, tags, format = tags ? "tagged" : set.sourceFormat } = c.req.valid("query");
      const board = condition === undefined && set.boards.length > 1 ? undefined : boardOf(set.boards, condition);
      requireSource(actor, task, set, board ? [board.condition] : conditionsOf(set));
      const source = await loadSource(services, set);
      const handed = board
        ? (await loadConditions(services, set))[board.position]
        : { name: DEFAULT_CONDITION, handout: [] };
      const languages = await loadLanguages(services, source.langs);
      const { text, extension, mediaType } = writeSource(
        source,
        languages.source,
        handed,
        format,
        tags ? parseTags(tags) : undefined,
      );
      return download(text, [task.slug, set.slug, condition ?? [], extension].flat().join("."), mediaType);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${SET}/export`,
      summary: "Download the newest version, with references and annotations, as Termboard JSONL",
      middleware: [forHiddenData],
      request: { params: SetPath },
      responses: { 200: FILE, ...REFUSALS },
    }),
    async (c) => {
      const { services, task, set } = c.var;
      const version = await newestVersion(services.db, set);
      const testSet = { ...(await loadVersion(services, version)), conditions: await loadConditions(services, set) };
      return download(writeTestSet(testSet), `${task.slug}.${set.slug}.v${version.number}.jsonl`, "application/jsonl");
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${SET}/report`,
      summary: "Read the import report of the newest version",
      middleware: [forHiddenData],
      request: { params: SetPath },
      responses: { 200: json(ImportReport, "The report"), ...REFUSALS },
    }),
    async (c) => {
      const { services, set } = c.var;
      const version = await newestVersion(services.db, set);
      const [report, edition] = await Promise.all([loadReport(services, version), newestEdition(services.db, set)]);
      // A stored report may speak of the upload that made it, and this one describes the test set as it is now.
      const outdated = ["handouts_kept", ...(edition.versionId === version.id ? [AWAITS_RESCORE.code] : [])];
      const warnings = report.warnings.filter(({ code }) => !outdated.includes(code));
      return c.json({ ...report, conditions: conditionsOf(set), warnings }, 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${SET}/holdout`,
      summary: "List the held-out segments",
      middleware: [forHiddenData],
      request: { params: SetPath },
      responses: { 200: json(Holdout, "The holdout"), ...REFUSALS },
    }),
    async (c) => {
      const { services, set } = c.var;
      const { holdout } = await newestEdition(services.db, set);
      const { segments } = await loadSource(services, set);
      const heldOut = await drawHoldout(segments, set.holdoutSeed, holdout);
      const listed = segments.filter((_, index) => heldOut.has(index)).map(({ doc, id }) => ({ doc, id }));
      return c.json({ share: holdout, segments: listed }, 200);
    },
  );
