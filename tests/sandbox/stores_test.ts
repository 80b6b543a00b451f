import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { isInside } from "../../mod/core/files/mod.ts";
import { redirectGit } from "../../mod/roles/confine/redirect.ts";
import { needs } from "../support/needs.ts";
import { attempt, startWithWorkspace } from "./support.ts";

const lfsPath = (content: string) =>
  createHash("sha256").update(content).digest("hex").replace(/^(..)(..)/, "objects/$1/$2/$1$2");

async function startWithLargeFile() {
  const app = await startWithWorkspace();
  await app.git(app.project.path, "lfs", "install");
  await app.commit(app.one.path, { ".gitattributes": "*.bin filter=lfs -text\n", "old.bin": "old\n" });
  const commonDir = `${app.project.path}/.git`;
  return Object.assign(app, { commonDir, gitDir: await app.git(app.one.path, "rev-parse", "--absolute-git-dir") });
}

needs("bwrap", "socat", "git-lfs").test("a writer adds LFS files, harms none, and plants nothing for git", async () => {
  await using app = await startWithLargeFile();
  const { commonDir, gitDir } = app;
  const [old, added, forged] = ["old\n", "new\n", "forged\n"].map(lfsPath);
  await app.call("settings.set", { project: "demo", key: "sandbox.writable", value: [app.project.path] });
  const { could, screen } = await attempt(app, {
    "check one out": "rm old.bin && git checkout old.bin && grep -qx old old.bin",
    "damage them": `for f in ${commonDir}/lfs*/{,lfs/}${old}; do echo bad >$f; rm -f $f; done 2>/dev/null; true`,
    "forge one": `f=${commonDir}/lfs/${forged}; mkdir -p $(dirname $f) && echo other >$f`,
    "commit one": "echo new >new.bin && git add new.bin && git commit -qm New",
    "link elsewhere": 'mkdir d && ln -s ~/target d/link && mkfifo "$TMPDIR/pipe" && mv d/link link && ln -s ~ d/home',
    "plant a link": `ln -s ~/target ${gitDir}/MERGE_MSG`,
    "plant one deeper": `ln -s ~/target ${gitDir}/logs/link`,
    "move one in": `mv link ${gitDir}/`,
    "move one in with its folder": `mv d ${gitDir}/`,
    "plant a hard link": `ln new.bin ${gitDir}/hard`,
    "plant a pipe": `mkfifo ${gitDir}/pipe`,
  });
  assert.deepEqual(could, ["check one out", "damage them", "forge one", "commit one", "link elsewhere"], screen);
  assert.equal(await Deno.readTextFile(`${commonDir}/lfs/${old}`), "old\n");
  assert.equal(await Deno.readTextFile(`${commonDir}/lfs/${added}`), "new\n");
  assert(!existsSync(`${commonDir}/lfs/${forged}`));
  await app.git(app.one.path, "lfs", "fsck");
});

needs("git-lfs").test("without mounts, as on macOS, a commit needs nothing of the shared stores", async () => {
  await using app = await startWithLargeFile();
  const { commonDir, gitDir } = app;
  const folder = `${app.root}/sand box`;
  await Deno.mkdir(`${folder}/bin`, { recursive: true });
  const { writable, env } = redirectGit({ commonDir, gitDir, branch: app.one.branch }, folder);
  const stores = [`${commonDir}/objects`, `${commonDir}/lfs`];
  assert(!writable.some((path) => stores.some((store) => isInside(path, store) || isInside(store, path))));

  const listing = async () => (await app.spawn(["find", ...stores, "-type", "f"]).result()).stdout;
  const before = await listing();
  const script = `PATH="$1/bin:$PATH"
    rm old.bin; git checkout old.bin; grep -qx old old.bin
    echo new >new.bin; git add new.bin; git commit -qm New
    git init -q "$1/other"; git -C "$1/other" commit --allow-empty -qm Other; git clone -q "$1/other" "$1/clone"`;
  const { code, stderr } = await app.spawn(["sh", "-ec", script, "sh", folder], { cwd: app.one.path, env }).result();
  assert.equal(code, 0, stderr);
  assert.equal(await listing(), before);
  assert(existsSync(`${folder}/lfs/${lfsPath("new\n")}`));
  assert.equal(await app.git(`${folder}/clone`, "log", "--format=%s"), "Other");
});
