import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { readHeadBranch } from "../../mod/core/git/worktrees.ts";
import { keepOwnInstructions } from "../../mod/features/changes/agent_note.ts";
import { copyFiles } from "../../mod/features/preparation/copy.ts";
import { gemini } from "../../mod/features/transcripts/formats/gemini.ts";
import { readGitFile } from "../../mod/features/workspaces/record.ts";

Deno.test("a pipe in the place of a file holds nothing up", { ignore: Deno.build.os === "windows" }, async () => {
  using root = mkdtempDisposableSync(join(tmpdir(), "odd-"));
  const { path } = root;
  const names = [".codex/config.toml", ".worktreeinclude", "HEAD", "demo/chats/session-1.jsonl"];
  for (const name of names) Deno.mkdirSync(dirname(join(path, name)), { recursive: true });
  execFileSync("mkfifo", names, { cwd: path });

  const agent = {
    prompt: "Task",
    context: ["Note"],
    harness: { base_args: [], context_args: ["developer_instructions={context}"] },
  };
  keepOwnInstructions(null, { agent, workspace: { path }, env: { HOME: join(path, "home") } });
  assert.equal(agent.prompt, "Task\n\nNote");
  await assert.rejects(copyFiles(null, { from: path, to: path, paths: [] }), /worktreeinclude": it is not a file/);
  assert.deepEqual([readHeadBranch(path), readGitFile(path, "HEAD")], [undefined, undefined]);
  assert.deepEqual([...gemini.list({ path })], []);
});
