/** What every feature writes its routes with: the request's variables, and the shapes of bodies and responses. */

import { OpenAPIHono, z } from "@hono/zod-openapi";
import { create as attachment } from "content-disposition";
import type { Context } from "hono";
import { Problem } from "../../schema/api/fields.ts";
import type { Env } from "../platform/bindings.ts";
import { invalidRequest } from "../platform/errors.ts";
import type { Actor } from "./actors.ts";
import type { Services } from "./services.ts";
import type { LoadedSubmission } from "./submissions.ts";
import type { LoadedTask } from "./tasks.ts";
import type { LoadedTestSet } from "./test-sets.ts";

export interface ApiEnv {
  Bindings: Env;
  Variables: {
    services: Services;
    actor: Actor;
    /** This is set on paths that name a task or a submission. */
    task: LoadedTask;
    /** This is set on paths that name a test set. */
    set: LoadedTestSet;
    /** This is set on paths that name a submission. */
    submission: LoadedSubmission;
    /** This is set by the `upload` middleware. */
    arrivedAt: number;
  };
}

export type ApiContext = Context<ApiEnv>;

export const TASK = "/tasks/{task}";
export const SET = `${TASK}/testsets/{set}` as const;

export function router(): OpenAPIHono<ApiEnv> {
  return new OpenAPIHono<ApiEnv>({
    defaultHook: (result) => {
      if (!result.success) throw invalidRequest(result.error);
    },
  });
}

type Content<MediaType extends string, Schema> = { content: Record<MediaType, { schema: Schema }> };

export function json<Schema>(
  schema: Schema,
  description: string,
): Content<"application/json", Schema> & { description: string } {
  return { description, content: { "application/json": { schema } } };
}

export function jsonBody<Schema>(schema: Schema): Content<"application/json", Schema> & { required: true } {
  return { required: true, content: { "application/json": { schema } } };
}

export function formBody<Schema>(schema: Schema): Content<"multipart/form-data", Schema> & { required: true } {
  return { required: true, content: { "multipart/form-data": { schema } } };
}

export const FILE = {
  description: "The file",
  content: { "*/*": { schema: z.string().openapi({ format: "binary" }) } },
};

export const REFUSALS = {
  "4XX": { description: "Refused", content: { "application/problem+json": { schema: Problem } } },
};

/** A name from a user must not choose the folder, or make a hidden file such as `.profile` there. */
const plainName = (name: string): string => name.replace(/^\.|[/\\\p{Cc}\p{Bidi_Control}]/gu, "_");

/** A file is always sent as an attachment, so that a browser never renders what a user uploaded. */
export function download(body: BodyInit, name: string, mediaType = "application/octet-stream"): Response {
  return new Response(body, {
    headers: { "Content-Type": mediaType, "Content-Disposition": attachment(plainName(name)) },
  });
}
