import { createRoute, z } from "@hono/zod-openapi";
import { eq } from "drizzle-orm";
import { TaskPath } from "../../../schema/api/fields.ts";
import { NewTrack, TrackChanges, TrackPath, TrackView } from "../../../schema/api/tracks.ts";
import { type DeclaredTrack, tasks } from "../../../schema/tables/tasks.ts";
import { consequencesOf, requireConfirmed } from "../../model/consequences.ts";
import { logged } from "../../model/log.ts";
import { forOrganisers } from "../../model/policy.ts";
import { smallBody } from "../../model/request-limits.ts";
import { type ApiContext, json, jsonBody, REFUSALS, router, TASK } from "../../model/router.ts";
import { testSetsOf } from "../../model/test-sets.ts";
import { requireTrack, viewTrack, viewTracks } from "../../model/tracks.ts";
import { ApiError, notFound } from "../../platform/errors.ts";
import { ifUnchanged, refuseIfChanged } from "../../platform/json-columns.ts";
import { changeBoards } from "../boards/refresh.ts";
import { declarationsOf, requireCanRank } from "../external-metrics/declarations.ts";

const MOST_TRACKS = 20;

function trackInPath({ var: { task } }: ApiContext, slug: string): DeclaredTrack {
  const track = task.tracks.find((declared) => declared.slug === slug);
  if (!track) throw notFound(`track "${slug}" in the task "${task.slug}"`);
  return track;
}

async function saveTracks(
  c: ApiContext,
  tracks: DeclaredTrack[],
  action: string,
  details: Record<string, unknown>,
): Promise<void> {
  const { services, task } = c.var;
  const update = services.db
    .update(tasks)
    .set({ tracks: ifUnchanged(tasks.tracks, task.tracks, tracks) })
    .where(eq(tasks.id, task.id));
  await changeBoards(services, task, [update, ...logged(c, action, details)]).catch(refuseIfChanged("The tracks"));
}

async function readTrack(c: ApiContext, tracks: DeclaredTrack[], slug: string): Promise<TrackView> {
  const task = { ...c.var.task, tracks };
  return viewTrack(task, requireTrack(task, await testSetsOf(c.var.services.db, task), slug));
}

export const trackRoutes = router()
  .openapi(
    createRoute({
      method: "get",
      path: `${TASK}/tracks`,
      summary: "List a task's tracks",
      request: { params: TaskPath },
      responses: { 200: json(z.object({ tracks: z.array(TrackView) }), "The tracks"), ...REFUSALS },
    }),
    async (c) => {
      const { services, task } = c.var;
      return c.json({ tracks: viewTracks(task, await testSetsOf(services.db, task)) }, 200);
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${TASK}/tracks`,
      summary: "Create a track",
      middleware: [forOrganisers, smallBody],
      request: { params: TaskPath, body: jsonBody(NewTrack) },
      responses: { 201: json(TrackView, "The track"), ...REFUSALS },
    }),
    async (c) => {
      const { task } = c.var;
      const { slug, title = slug, metric = null, weighting = "test_sets" } = c.req.valid("json");
      if (task.tracks.some((other) => other.slug === slug)) {
        throw new ApiError(409, "slug_taken", `There is a track "${slug}" already. Choose another slug.`);
      }
      if (task.tracks.length >= MOST_TRACKS) {
        throw new ApiError(409, "too_many_tracks", `A task has at most ${MOST_TRACKS} tracks.`);
      }
      await requireCanRank(c.var.services, metric, task, slug);
      const tracks = [...task.tracks, { slug, title, metric, weighting }];
      await saveTracks(c, tracks, "track.create", { track: slug, title, metric, weighting });
      return c.json(await readTrack(c, tracks, slug), 201);
    },
  )
  .openapi(
    createRoute({
      method: "patch",
      path: `${TASK}/tracks/{track}`,
      summary: "Change a track's title, official metric or weighting",
      middleware: [forOrganisers, smallBody],
      request: { params: TrackPath, body: jsonBody(TrackChanges) },
      responses: { 200: json(TrackView, "The track"), ...REFUSALS },
    }),
    async (c) => {
      const { services, task } = c.var;
      const before = trackInPath(c, c.req.valid("param").track);
      const { confirmed, ...changes } = c.req.valid("json");
      await requireCanRank(services, changes.metric, task, before.slug);
      const tracks = task.tracks.map((track) => (track === before ? { ...track, ...changes } : track));
      if (confirmed) requireConfirmed(await consequencesOf(services.db, task, { ...task, tracks }), confirmed);
      await saveTracks(c, tracks, "track.change", { track: before.slug, ...changes });
      return c.json(await readTrack(c, tracks, before.slug), 200);
    },
  )
  .openapi(
    createRoute({
      method: "delete",
      path: `${TASK}/tracks/{track}`,
      summary: "Delete a track that has no test sets",
      middleware: [forOrganisers],
      request: { params: TrackPath },
      responses: { 204: { description: "Deleted" }, ...REFUSALS },
    }),
    async (c) => {
      const { services, task } = c.var;
      const { slug } = trackInPath(c, c.req.valid("param").track);
      const held = (await testSetsOf(services.db, task)).flatMap((set) => (set.track === slug ? set.slug : []));
      if (held.length > 0) {
        throw new ApiError(409, "has_test_sets", `First take the track's test sets out of it: ${held.join(", ")}.`);
      }
      const own = (await declarationsOf(services.db, task)).filter(({ track }) => track === slug);
      if (own.length > 0) {
        const ids = own.map(({ metric }) => metric.slug).join(", ");
        throw new ApiError(409, "has_metrics", `First remove the track's external metrics: ${ids}.`);
      }
      const others = task.tracks.filter((track) => track.slug !== slug);
      await saveTracks(c, others, "track.delete", { track: slug });
      return c.body(null, 204);
    },
  );
