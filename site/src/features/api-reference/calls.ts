/** Groups the API's calls for the reference page, and writes a curl example for each. */
import { type ApiDocument, type Operation, resolve, type Schema, type Schemas } from "./document.ts";

export interface Call extends Operation {
  method: string;
  path: string;
}

interface CallGroup {
  id: string;
  title: string;
  calls: Call[];
}

/** The page shows the groups in this order. A call goes to the last group that matches its path, so a new call always has one. */
const GROUPS = [
  { id: "general", title: "General", paths: /./ },
  { id: "tasks", title: "Tasks", paths: /\/tasks/ },
  { id: "teams", title: "Teams and organisers", paths: /\/(teams|registrations|organisers)/ },
  { id: "test-sets", title: "Test sets", paths: /\/testsets/ },
  { id: "submissions", title: "Submissions and scoring", paths: /\/(submissions|check|scoring|rescore)/ },
  { id: "boards", title: "Boards and results", paths: /\/(leaderboard|overall|publications|(dis)?agreement|effect)/ },
  { id: "analysis", title: "Comparisons, terms and segments", paths: /\/(comparison|terms|segments)/ },
  { id: "term-banks", title: "Term banks", paths: /\/termbanks/ },
  { id: "external-metrics", title: "External metrics", paths: /\/(external-metrics|scorer)/ },
  { id: "campaigns", title: "Campaigns and rating", paths: /\/(campaigns|rating)/ },
  { id: "backup", title: "Backup", paths: /\/(backup|restore)/ },
];

export function groupCalls({ paths }: ApiDocument): CallGroup[] {
  const calls = Object.entries(paths).flatMap(([path, operations]) =>
    Object.entries(operations).map(([method, operation]) => ({ ...operation, method: method.toUpperCase(), path })),
  );
  const grouped = Map.groupBy(calls, ({ path }) => GROUPS.findLast((group) => group.paths.test(path)));
  return GROUPS.flatMap((group) => {
    const members = grouped.get(group);
    return members ? { id: group.id, title: group.title, calls: members } : [];
  });
}

function exampleOf(name: string, schema: Schema): unknown {
  const plain: Record<string, unknown> = { boolean: true, array: [], object: {}, integer: 1, number: 1 };
  return schema.enum?.[0] ?? plain[[schema.type].flat()[0] ?? ""] ?? `my-${name}`;
}

/** An example has the required fields, or the first field if none is required. */
function exampleFields({ properties = {}, required }: Schema): [name: string, schema: Schema][] {
  const fields = Object.entries(properties);
  return required ? fields.filter(([name]) => required.includes(name)) : fields.slice(0, 1);
}

function bodyOptions(mediaType: string, schema: Schema): string[] {
  const fields = exampleFields(schema);
  if (mediaType === "multipart/form-data") {
    return fields.map(
      ([name, field]) => `-F ${name}=${field.format === "binary" ? "@my-file" : exampleOf(name, field)}`,
    );
  }
  if (mediaType !== "application/json") return ["--data-binary @my-file"];
  return [
    `--json '${JSON.stringify(Object.fromEntries(fields.map(([name, field]) => [name, exampleOf(name, field)])))}'`,
  ];
}

/** Each parameter that the call needs is a shell variable of its name. */
export function curlExample({ method, path, parameters, requestBody }: Call, schemas: Schemas): string {
  const variable = (name: string): string => `$${name.toUpperCase()}`;
  const query = parameters
    .filter((parameter) => parameter.in === "query" && parameter.required)
    .map(({ name }) => `${name}=${variable(name)}`);
  const address = path.replace(/\{(\w+)\}/g, (_, name) => variable(name)) + (query.length ? `?${query.join("&")}` : "");
  const [body] = Object.entries(requestBody?.content ?? {});
  return [
    `curl ${method === "GET" ? "" : `-X ${method} `}"$TERMBOARD_URL${address}"`,
    '-H "Authorization: Bearer $TERMBOARD_TOKEN"',
    ...(body ? bodyOptions(body[0], resolve(body[1].schema, schemas)) : []),
  ].join(" \\\n  ");
}
