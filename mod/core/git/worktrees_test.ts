import assert from "node:assert/strict";
import { listWorktrees } from "./worktrees.ts";

const GIT = `#!/bin/sh
[ -e tried ] && printf 'worktree /main\\0\\0' && exit
: >tried
echo "fatal: failed to read '.git/worktrees/new/locked': No such file or directory" >&2
exit 128`;

Deno.test(
  "a listing that meets a worktree as it is unlocked is repeated",
  { ignore: Deno.build.os === "windows" },
  async () => {
    const dir = await Deno.makeTempDir();
    // Were it open here, a child of another test could inherit it for a moment, and it could not be run.
    await new Deno.Command("sh", { args: ["-c", 'printf %s "$0" >git; chmod +x git', GIT], cwd: dir }).output();
    const worktrees = await listWorktrees({ environment: { current: { PATH: dir } } }, dir);
    await Deno.remove(dir, { recursive: true });
    assert.deepEqual(worktrees.map(({ path }) => path), ["/main"]);
  },
);
