// Builds the app. vite.report.ts builds the one-file report from the same components.

import { cp } from "node:fs/promises";
import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";

const MIB = 1024 * 1024;

export default defineConfig({
  // Relative addresses let the site live under any path.
  base: "./",
  build: { outDir: "../../target/app", emptyOutDir: true, license: { fileName: "licences.txt" } },
  server: { fs: { allow: ["../.."] } },
  plugins: [
    {
      name: "engine-licences",
      writeBundle: ({ dir }) =>
        cp("node_modules/tessera-chess/licences", `${dir}/licences`, { recursive: true }),
    },
    VitePWA({
      registerType: "prompt",
      injectRegister: false,
      workbox: {
        globPatterns: ["index.html", "assets/*", "licences.txt"],
        maximumFileSizeToCacheInBytes: 64 * MIB,
        clientsClaim: true,
        // The view is in the fragment, so no other path needs the page.
        navigateFallback: null,
      },
      manifest: {
        name: "tessera",
        short_name: "tessera",
        description: "Review your chess games, drill your mistakes, analyse and play.",
        theme_color: "#1d6b5c",
        background_color: "#f3f1ea",
        icons: [
          { src: "icon.svg", sizes: "any", type: "image/svg+xml" },
          { src: "icon.png", sizes: "512x512", type: "image/png", purpose: "any maskable" },
        ],
      },
    }),
  ],
});
