/** Builds the .vsix: the bundled client, the licences of what it bundles, and the server's wheel. */

import { spawnSync } from "node:child_process";
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { createVSIX } from "@vscode/vsce";
import { buildSync } from "esbuild";

/** Returns the folders of the packages that went into the bundle. */
function bundleClient(): string[] {
  const { metafile } = buildSync({
    entryPoints: ["src/extension.ts"],
    outfile: "dist/extension.js",
    bundle: true,
    minify: true,
    metafile: true,
    platform: "node",
    target: "node20",
    external: ["vscode"],
  });
  const folders = Object.keys(metafile.inputs).flatMap(
    (file) => file.match(/.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [],
  );
  return [...new Set(folders)].sort();
}

function writeLicences(packages: string[]): void {
  const texts = packages.flatMap((folder) =>
    readdirSync(folder)
      .filter((file) => /^licen[cs]e/i.test(file))
      .map((file) => `== ${path.basename(folder)} ==\n\n${readFileSync(path.join(folder, file), "utf8")}`),
  );
  writeFileSync("dist/third-party-licenses.txt", texts.join("\n\n"));
  copyFileSync("../LICENSE", "LICENSE.txt");
}

/** vsce takes only images at an HTTPS address, so the packaged README does without the screenshots. */
function writeReadme(): void {
  writeFileSync("dist/README.md", readFileSync("README.md", "utf8").replace(/^!\[.*\s*/gm, ""));
}

function buildWheel(): void {
  const check = "import sys, pip; sys.exit(sys.version_info < (3, 11))";
  const python = ["python3", "python", "py"].find((name) => spawnSync(name, ["-c", check]).status === 0);
  const root = path.resolve("..");
  const build = python
    ? spawnSync(python, ["-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", "dist", root], {
        stdio: "inherit",
      })
    : spawnSync("uv", ["build", "--wheel", "--out-dir", "dist", root], { stdio: "inherit" });
  if (build.error) throw new Error("Building the server's wheel needs Python 3.11 or later with pip, or uv.");
  if (build.status !== 0) throw new Error("The server's wheel did not build.");
}

async function main(): Promise<void> {
  rmSync("dist", { recursive: true, force: true });
  writeLicences(bundleClient());
  writeReadme();
  buildWheel();
  await createVSIX({
    packagePath: "spellbayes.vsix",
    readmePath: "dist/README.md",
    dependencies: false,
    allowMissingRepository: true,
  });
}

main().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
