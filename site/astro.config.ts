import cloudflare from "@astrojs/cloudflare";
import { defineConfig } from "astro/config";
import { hashInputs } from "../scripts/build-inputs.ts";

export default defineConfig({
  output: "server",
  outDir: "../dist",
  session: false,
  devToolbar: { enabled: false },
  adapter: cloudflare({
    configPath: "../wrangler.toml",
    imageService: "passthrough",
    inspectorPort: false,
    remoteBindings: false,
  }),
  // The Content-Security-Policy allows nothing inline, so even the smallest style or script must be a file.
  build: { inlineStylesheets: "never" },
  vite: {
    build: { assetsInlineLimit: 0 },
    define: { "import.meta.env.BUILD": JSON.stringify(hashInputs()) },
  },
});
