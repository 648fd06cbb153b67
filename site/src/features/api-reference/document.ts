/** The parts of an OpenAPI document that the reference shows. */
import { z } from "zod";
import { apiFetch } from "../../client/api.ts";

export const DOCUMENT_PATH = "/api/v1/openapi.json";

const Schema = z.object({
  $ref: z.string().optional(),
  type: z.union([z.string(), z.array(z.string())]).optional(),
  format: z.string().optional(),
  description: z.string().optional(),
  enum: z.array(z.unknown()).optional(),
  default: z.unknown().optional(),
  pattern: z.string().optional(),
  minimum: z.number().optional(),
  maximum: z.number().optional(),
  maxLength: z.number().optional(),
  maxItems: z.number().optional(),
  required: z.array(z.string()).optional(),
  get properties() {
    return z.record(z.string(), Schema).optional();
  },
  get additionalProperties() {
    return z.union([z.boolean(), Schema]).optional();
  },
  get items() {
    return Schema.optional();
  },
  get prefixItems() {
    return z.array(Schema).optional();
  },
  get allOf() {
    return z.array(Schema).optional();
  },
  get anyOf() {
    return z.array(Schema).optional();
  },
  get oneOf() {
    return z.array(Schema).optional();
  },
});

const Content = z.record(z.string(), z.object({ schema: Schema })).default({});

const Operation = z.object({
  summary: z.string(),
  description: z.string().optional(),
  parameters: z
    .array(z.object({ name: z.string(), in: z.string(), required: z.boolean().default(false), schema: Schema }))
    .default([]),
  requestBody: z.object({ content: Content }).optional(),
  responses: z.record(z.string(), z.object({ description: z.string(), content: Content })),
});

const ApiDocument = z.object({
  paths: z.record(z.string(), z.record(z.string(), Operation)),
  components: z.object({ schemas: z.record(z.string(), Schema) }),
});

export type Schema = z.infer<typeof Schema>;
export type Operation = z.infer<typeof Operation>;
export type ApiDocument = z.infer<typeof ApiDocument>;
export type Schemas = ApiDocument["components"]["schemas"];

export async function loadDocument(context: object): Promise<ApiDocument> {
  return ApiDocument.parse(await (await apiFetch(context)(DOCUMENT_PATH)).json());
}
