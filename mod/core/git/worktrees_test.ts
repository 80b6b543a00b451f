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
    await Deno.writeTextFile(`${dir}/git`, GIT, { mode: 0o755 });
    const worktrees = await listWorktrees({ environment: { current: { PATH: dir } } }, dir);
    await Deno.remove(dir, { recursive: true });
    assert.deepEqual(worktrees.map(({ path }) => path), ["/main"]);
  },
);
