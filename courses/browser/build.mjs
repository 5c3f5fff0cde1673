// Bundles the site's scripts, styles and fonts into the folder named by the first argument.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const outdir = process.argv[2];

const { outputFiles } = await build({
  absWorkingDir: fileURLToPath(new URL(".", import.meta.url)),
  entryPoints: ["site.js", "answer.js", "authoring.js", "editor.js", "viewer.js", "playground.js", "site.css", "standalone.css", "logo.svg"],
  loader: { ".html": "text", ".svg": "copy", ".woff2": "file" },
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome123", "firefox125", "safari17.5"],
  outdir,
  write: false,
});

rmSync(outdir, { recursive: true, force: true });
mkdirSync(outdir);
for (const { path, contents } of outputFiles) {
  writeFileSync(path, contents);
  // WhiteNoise serves the compressed copy to browsers that accept it.
  if (!path.endsWith(".woff2")) writeFileSync(`${path}.gz`, gzipSync(contents));
}
