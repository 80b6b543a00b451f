import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readOrEmpty, readStart, readText } from "./read.ts";

Deno.test("a file is read whole up to its limit, and refused past it", () => {
  using root = mkdtempDisposableSync(join(tmpdir(), "read-"));
  const path = join(root.path, "file");
  assert.throws(() => readText(path), /there is no such file/);
  assert.equal(readOrEmpty(path), "");
  for (const size of [0, 1, 4095, 4096, 8192]) {
    Deno.writeTextFileSync(path, "x".repeat(size));
    assert.equal(readText(path, 8192), "x".repeat(size));
  }
  assert.equal(readStart(path, 3).length, 3);
  for (const read of [readText, readOrEmpty]) assert.throws(() => read(path, 7168), /is over 7 KiB/);
});

Deno.test("a pipe, a device or an endless file is refused", { ignore: Deno.build.os !== "linux" }, () => {
  using root = mkdtempDisposableSync(join(tmpdir(), "read-"));
  const [pipe, link, sparse] = ["pipe", "link", "sparse"].map((name) => join(root.path, name));
  execFileSync("mkfifo", [pipe]);
  Deno.symlinkSync("/dev/zero", link);
  for (const path of [pipe, link, root.path]) assert.throws(() => readText(path), /it is not a file/);
  Deno.writeTextFileSync(sparse, "");
  Deno.truncateSync(sparse, 2 ** 36);
  assert.throws(() => readText(sparse), /is over 16 MiB/);
  // It gives its size as zero, and holds more than the first read has room for.
  assert.match(readText("/proc/self/smaps").slice(8192), /VmFlags:.*\n$/);
});
