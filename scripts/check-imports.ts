// Holds the source to its layers, and free of circles. Run it with `node scripts/check-imports.ts`.
// Every import counts, those of types and those in .astro files too.
import { globSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { cruise, type IForbiddenRuleType, type IModule } from "dependency-cruiser";

const SOURCE = "{bench,bin,cli,core,library,schema,scripts,site/src,worker}/**/*.{ts,js,astro}";

/** The folders of each part, lowest layer first. A folder may import from its own layer and from those before it. */
const LAYERS = {
  core: [
    "base",
    "language",
    "statistics|alignment",
    "terms",
    "metrics",
    "flags",
    "formats|scoring",
    "analysis|variants|term-banks|term-model|human-evaluation",
    "reports",
  ],
  worker: ["platform", "model", "features"],
  "site/src": ["client", "ui", "features", "pages"],
  cli: ["terminal", "client", "serve", "commands"],
};

const ANY_PART = "^(bench|bin|cli|core|library|schema|scripts|site|test|worker)/";
const DEEPEST_FOLDER = 8;

/** A rule's name is the sentence that is printed for an import that breaks it. */
const RULES: IForbiddenRuleType[] = [
  { name: "Files must not import each other in a circle", from: {}, to: { circular: true } },
  {
    name: "core imports no other part",
    from: { path: "^core/" },
    to: { path: ANY_PART, pathNot: "^core/" },
  },
  {
    name: "core does no I/O",
    from: { path: "^core/" },
    to: { dependencyTypes: ["core"] },
  },
  {
    name: "schema imports core alone",
    from: { path: "^schema/" },
    to: { path: ANY_PART, pathNot: "^(core|schema)/" },
  },
  {
    name: "The Worker imports core and schema alone",
    from: { path: "^worker/" },
    to: { path: ANY_PART, pathNot: "^(core|schema|worker)/" },
  },
  {
    name: "Only worker/index.ts mounts the site",
    from: { path: "^worker/", pathNot: "^worker/index\\.ts$" },
    to: { path: "^@astrojs/" },
  },
  {
    name: "The site and the CLI are clients, which import core and worker/api-types.ts alone",
    from: { path: "^(site|cli)/" },
    to: { path: ANY_PART, pathNot: "^(core/|$1/|worker/api-types\\.ts$)" },
  },
  {
    name: "Only the Worker uses Cloudflare's runtime",
    from: { path: "^(core|site|cli)/" },
    to: { path: "^cloudflare:" },
  },
  ...Object.entries(LAYERS).flatMap(([part, layers]) =>
    layers.map((layer, index) => ({
      name: `A folder of ${part} imports from no higher layer`,
      from: { path: `^${part}/(${layer})/` },
      to: { path: `^${part}/[^/]+/`, pathNot: `^${part}/(${layers.slice(0, index + 1).join("|")})/` },
    })),
  ),
  ...Array.from({ length: DEEPEST_FOLDER }, (_, index) => ({
    name: "A file imports no file that lies directly in a folder above it",
    from: { path: `^(${"[^/]+/".repeat(index + 1)})[^/]+/` },
    to: { path: "^$1[^/]+$" },
  })),
];

/** The code of an .astro file is its front matter and its scripts. */
function codeOfAstro(text: string): string {
  const frontMatter = /^---\n(.*?)^---$/ms.exec(text)?.[1] ?? "";
  const scripts = [...text.matchAll(/<script\b([^>]*?)(?:\/>|>(.*?)<\/script>)/gs)].map(([, attributes, body]) => {
    const source = /\bsrc=("\..*?")/.exec(attributes)?.[1];
    return source ? `import ${source};` : body;
  });
  return [frontMatter, ...scripts].join("\n");
}

/** dependency-cruiser cannot parse Astro, so it reads a copy of the source in which X.astro has become X.astro.ts. */
function copySource(root: string, copy: string): void {
  for (const path of globSync(SOURCE, { cwd: root })) {
    const text = readFileSync(join(root, path), "utf8");
    mkdirSync(dirname(join(copy, path)), { recursive: true });
    if (path.endsWith(".astro")) writeFileSync(join(copy, `${path}.ts`), codeOfAstro(text));
    else writeFileSync(join(copy, path), text);
  }
}

/** For each folder, the folders beside it that it imports from, each with one such import. Subfolders count. */
function importsAmongFolders(modules: IModule[]): Map<string, Map<string, string>> {
  const imports = new Map<string, Map<string, string>>();
  for (const { source, dependencies } of modules) {
    for (const { resolved } of dependencies.filter(({ couldNotResolve }) => !couldNotResolve)) {
      const [from, to] = [source, resolved].map((path) => dirname(path).split("/"));
      const fork = from.findIndex((name, depth) => name !== to[depth]);
      if (fork < 0 || fork === to.length) continue;
      const [folder, sibling] = [from, to].map((names) => names.slice(0, fork + 1).join("/"));
      imports.set(folder, (imports.get(folder) ?? new Map()).set(sibling, `${source} → ${resolved}`));
    }
  }
  return imports;
}

/** dependency-cruiser's own rule for folders misses a circle that enters a folder by one subfolder and leaves by another. */
function circlesAmongFolders(modules: IModule[]): string[] {
  const imports = importsAmongFolders(modules);
  const visited = new Set<string>();
  function search(folder: string, path: string[], steps: string[]): string[] {
    if (path.includes(folder)) {
      return [`Folders must not import each other in a circle: ${steps.slice(path.indexOf(folder)).join(", ")}`];
    }
    if (visited.has(folder)) return [];
    visited.add(folder);
    return [...(imports.get(folder) ?? [])].flatMap(([next, step]) =>
      search(next, [...path, folder], [...steps, step]),
    );
  }
  return [...imports.keys()].flatMap((folder) => search(folder, [], []));
}

/** Gives one line for each fault in the imports of the checkout at `root`. */
export async function checkImports(root: string): Promise<string[]> {
  const copy = mkdtempSync(join(tmpdir(), "termboard-imports-"));
  try {
    copySource(root, copy);
    const options = { baseDir: copy, validate: true, ruleSet: { forbidden: RULES }, tsPreCompilationDeps: true };
    const { output } = await cruise(["."], options);
    if (typeof output === "string") throw new Error(output);
    const broken = output.summary.violations.map(({ rule, from, to, cycle }) => {
      return `${rule.name}: ${[from, ...(cycle?.map(({ name }) => name) ?? [to])].join(" → ")}`;
    });
    return [...broken, ...circlesAmongFolders(output.modules)].map((line) => line.replaceAll(".astro.ts", ".astro"));
  } finally {
    rmSync(copy, { recursive: true });
  }
}

if (import.meta.main) {
  const faults = await checkImports(join(import.meta.dirname, ".."));
  console.log(faults.join("\n") || "The imports keep to the layers, and have no circle.");
  process.exitCode = faults.length > 0 ? 1 : 0;
}
