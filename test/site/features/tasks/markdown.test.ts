import * as fc from "fast-check";
import { expect, it } from "vitest";
import { renderMarkdown } from "../../../../site/src/features/tasks/markdown.ts";

it.each([
  ["<script>alert(1)</script>", "<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>"],
  ['a <img src="x" onerror="y">', "<p>a &lt;img src=&quot;x&quot; onerror=&quot;y&quot;&gt;</p>"],
  ["[rules](javascript:alert(1))", "<p>rules</p>"],
  ["[rules](JaVa&#83;cript:x 'title')", "<p>rules</p>"],
  ["[rules][1]\n\n[1]: data:text/html,x", "<p>rules</p>\n"],
  ["![logo](data:image/png,x)", "<p>logo</p>"],
  ["![logo](https://a.example/l.png)", '<p><a href="https://a.example/l.png">logo</a></p>'],
  ["[![logo](https://a.example/l.png)](/metrics)", '<p><a href="/metrics">logo</a></p>'],
  ["# One\n## Two\n###### Six", "<h2>One</h2>\n<h3>Two</h3>\n<h6>Six</h6>"],
  ["### Only `<h1>`", "<h2>Only <code>&lt;h1&gt;</code></h2>"],
  ["- [x] done", "<ul>\n<li>☑ done</li>\n</ul>"],
])("Markdown %j becomes %j", (markdown, html) => {
  expect(renderMarkdown(markdown)).toBe(html);
});

it("no Markdown gives a tag that runs or loads anything, or a link to a script", async () => {
  const pieces = ["![", "[", "](", ")", "]", "<", ">", '"', " ", "\n", "`", "# ", "$1", "a", "img src=", "javascript:"];
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 30, size: "max" }).map((parts) => parts.join(""));
  const harmless =
    /^<\/?(p|h[2-6]|pre|blockquote|br \/|a|code( class="[^"]*")?|a href="(?!javascript:)[^"]+"( title="[^"]*")?)>$/;
  await fc.assert(
    fc.property(texts, (text) => {
      for (const tag of renderMarkdown(text).match(/<[^>]*>?/g) ?? []) expect(tag).toMatch(harmless);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

it.each([
  ["nested too deeply", "- ".repeat(9000)],
  ["too full of marks", "*a ".repeat(3000) + "a* ".repeat(3000)],
])("Markdown that is %s to parse quickly is shown as typed", (_, text) => {
  expect(renderMarkdown(`${text}<b>`)).toBe(`<p class="as-typed">${text}&lt;b&gt;</p>`);
});
