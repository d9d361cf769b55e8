// Builds web/report.html, after which `tessera analyse --format html` writes the games.

import { defineConfig, type Plugin } from "vite";

const LICENCES = "licences.txt";

/** It has no end tags, as HTML allows, so that it is whole after every game. */
const page = (script: string, style: string, licences: string) => `<!DOCTYPE html>
<!-- Generated from web/app by \`npm run report\`. Do not edit. -->
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="generator" content="tessera">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>Game review</title>
<!--
${licences.replace(/-{2,}/g, "-").replaceAll("\r", "").trim()}
-->
<style>${style.trim()}</style>
<script type="module">${script.trim()}</script>
</head>
<body>
<noscript><p>This review needs JavaScript. Open the file in a browser, not in a preview.</p></noscript>
<div id="root"></div>
`;

const onePage: Plugin = {
  name: "one-page",
  generateBundle: {
    order: "post",
    handler(_, bundle) {
      const take = (ending: string) => {
        const file = Object.values(bundle).find(({ fileName }) => fileName.endsWith(ending));
        if (!file) return this.error(`the bundle has no ${ending}`);
        delete bundle[file.fileName];
        return file.type === "chunk" ? file.code : Buffer.from(file.source).toString();
      };
      const source = page(take(".js"), take(".css"), take(LICENCES));
      this.emitFile({ type: "asset", fileName: "report.html", source });
    },
  },
};

export default defineConfig({
  publicDir: false,
  build: {
    outDir: "../../target/report",
    emptyOutDir: true,
    license: { fileName: LICENCES },
    modulePreload: false,
    rolldownOptions: { input: "src/report.tsx" },
  },
  plugins: [onePage],
});
