import { existsSync, globSync, readdirSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import project from "../../deno.json" with { type: "json" };
import { ROOT } from "../build/target.ts";

/** Shipped as files, so no source imports them. */
const ASSETS = /^(@fontsource|@lydell\/node-pty|@vscode\/tree-sitter-wasm|webview-bun)/;

interface Package {
  name: string;
  version: string;
  license?: string;
  author?: string;
  texts: string[];
}

/** Every package that the program imports or ships files of, and all that those depend on. */
function shippedPackages(): Package[] {
  const source = globSync(["mod/**/*.ts", "ui/**/*.ts"], { cwd: ROOT, exclude: ["**/*_test.ts"] })
    .map((path) => Deno.readTextFileSync(join(ROOT, path))).join("\n");
  const isShipped = (name: string): boolean =>
    ASSETS.test(name) || new RegExp(`"${RegExp.escape(name)}["/]`).test(source);
  const folders = new Set(
    Object.keys(project.imports).filter(isShipped).map((name) => realpathSync(join(ROOT, "node_modules", name))),
  );
  const packages: Package[] = [];
  for (const folder of folders) {
    const manifest = join(folder, "package.json");
    const { name, version, license, author, dependencies = {} } = JSON.parse(Deno.readTextFileSync(manifest));
    const texts = readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isFile() && /^(licen[sc]e|copying|notice)/i.test(entry.name))
      .map((entry) => Deno.readTextFileSync(join(folder, entry.name)));
    packages.push({ name, version, license, author: author?.name ?? author, texts });
    for (const dependency of Object.keys(dependencies)) {
      const found = createRequire(manifest).resolve.paths(`${dependency}/`)?.map((base) => join(base, dependency)).find(
        existsSync,
      );
      if (found) folders.add(realpathSync(found));
    }
  }
  return packages.sort((a, b) => a.name.localeCompare(b.name));
}

/** Shipped, but no package of npm's carries its notice. */
const DENO = { name: "Deno", version: Deno.version.deno, license: "MIT", author: "the Deno authors", texts: [] };

export function thirdPartyLicences(): string {
  const all = [DENO, ...shippedPackages()];
  const sections = all.map(({ name, version, license, author, texts }) => {
    const heading = `${name} ${version} (${license ?? "see below"})`;
    if (texts.length > 0) return [heading, ...texts].join("\n\n");
    const model = all.find((other) => license && other.license === license && other.texts.length > 0);
    if (!model) throw new Error(`${name} has no licence text, and no other package has that of ${license}.`);
    return `${heading}\n\nCopyright ${author ?? "its authors"}. The terms are those printed for ${model.name}.`;
  });
  return ["Yardsort includes the following software.", ...sections].join(`\n\n${"-".repeat(80)}\n`);
}
