import { join } from "node:path";
import { giveWay } from "../app/pace.ts";
import { messageOf } from "../errors/mod.ts";
import { readDocumentFile } from "./file.ts";
import { type Reading, unreadable } from "./types.ts";

export interface CatalogEntry<Body> extends Reading<Body> {
  /** The file's own id, or its name if that cannot be read. */
  id: string;
  path: string;
  text: string;
  /** The earlier file that has this id. That one counts, and this one has no value. */
  clashesWith: string | null;
}

/** Every `*.yaml` and `*.yml` directly in a folder, by file name. A missing folder is an empty one. */
export async function readCatalog<Body>(
  folder: string,
  read: (text: string) => Reading<Body>,
): Promise<CatalogEntry<Body>[]> {
  const entries: CatalogEntry<Body>[] = [];
  const owners = new Map<string, string>();
  for (const name of await yamlFiles(folder)) {
    await giveWay();
    const path = join(folder, name);
    let text = "";
    const reading: Reading<Body> = await readDocumentFile(path).then(
      (found) => read(text = found),
      (error) => unreadable(messageOf(error)),
    );
    const id = reading.id ?? name.replace(/\.ya?ml$/i, "");
    const owner = owners.getOrInsert(id, name);
    if (owner === name) entries.push({ ...reading, id, path, text, clashesWith: null });
    else {
      const clash = unreadable(`${owner} has the id "${id}" too, and is the one used; change one of the ids.`);
      const problems = [...clash.problems, ...reading.problems];
      entries.push({ ...reading, id, path, text, value: null, problems, clashesWith: owner });
    }
  }
  return entries;
}

async function yamlFiles(folder: string): Promise<string[]> {
  try {
    const found = await Array.fromAsync(Deno.readDir(folder));
    return found.filter(({ name, isDirectory }) => !isDirectory && /^[^.].*\.ya?ml$/i.test(name))
      .map(({ name }) => name).sort();
  } catch (error) {
    if (error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory) return [];
    throw error;
  }
}
