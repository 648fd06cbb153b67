import cloudflare from "@astrojs/cloudflare";
import { defineConfig } from "astro/config";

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
  vite: { build: { assetsInlineLimit: 0 } },
});
