/** Reads the parts of the OpenAPI document that the reference shows, and puts its schemas into words. */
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

export interface Field {
  /** A nested field has its whole path, such as `conditions[].name`. */
  name: string;
  required: boolean;
  schema: Schema;
}

/** A part of a type's description is either words, or the name of a schema to link to. */
type TypePart = string | { schema: string };

const nameIn = (reference: string): string => reference.slice(reference.lastIndexOf("/") + 1);

export const resolve = (schema: Schema, schemas: Schemas): Schema =>
  schema.$ref ? schemas[nameIn(schema.$ref)] : schema;

const valuesOf = ({ additionalProperties: values }: Schema): Schema | undefined =>
  typeof values === "object" ? values : undefined;

/** Lists a schema's fields, with those of the unnamed objects inside it. A named schema gets a link instead. */
export function fieldsOf(schema: Schema, path = ""): Field[] {
  const values = valuesOf(schema);
  const within = (name: string): string => (path ? `${path}.${name}` : name);
  return [
    ...(schema.allOf ?? []).flatMap((part) => fieldsOf(part, path)),
    ...(schema.items ? fieldsOf(schema.items, `${path}[]`) : []),
    ...(values ? fieldsOf(values, within("*")) : []),
    ...Object.entries(schema.properties ?? {}).flatMap(([name, field]) => [
      { name: within(name), required: schema.required?.includes(name) ?? false, schema: field },
      ...fieldsOf(field, within(name)),
    ]),
  ];
}

const joined = (types: TypePart[][], word: string): TypePart[] =>
  types.flatMap((type, index) => (index > 0 ? [word, ...type] : type));

function plainType(type: string, schema: Schema): TypePart[] {
  const values = valuesOf(schema);
  if (type === "array" && schema.prefixItems) return ["[", ...joined(schema.prefixItems.map(typeOf), ", "), "]"];
  if (type === "array" && schema.items) return ["list of ", ...typeOf(schema.items)];
  if (type === "object" && values) return ["map of ", ...typeOf(values)];
  if (type === "string" && schema.format) return [schema.format === "binary" ? "file" : schema.format];
  return [type];
}

export function typeOf(schema: Schema): TypePart[] {
  const { $ref, allOf, anyOf = schema.oneOf, type = "any" } = schema;
  if ($ref) return [{ schema: nameIn($ref) }];
  if (allOf) return joined(allOf.filter((part) => part.$ref ?? part.type).map(typeOf), " and ");
  if (anyOf) return joined(anyOf.map(typeOf), " or ");
  const options = schema.enum?.map((value) => [JSON.stringify(value)]);
  return joined(options ?? [type].flat().map((name) => plainType(name, schema)), " or ");
}

/** Gives a schema's description and its limits, as Markdown. */
export function notesOn(schema: Schema): string {
  const { description, allOf = [], minimum, maximum, maxLength, maxItems, pattern } = schema;
  return [
    description,
    ...allOf.map((part) => part.description),
    minimum !== undefined && (maximum === undefined ? `At least ${minimum}.` : `From ${minimum} to ${maximum}.`),
    maxLength && `Up to ${maxLength} characters.`,
    maxItems && `Up to ${maxItems} items.`,
    pattern && `Matches \`${pattern}\`.`,
    schema.default !== undefined && `\`${JSON.stringify(schema.default)}\` by default.`,
  ]
    .filter(Boolean)
    .join(" ");
}
