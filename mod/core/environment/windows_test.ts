import assert from "node:assert/strict";
import { gitBashCandidates, windowsVariables } from "./windows.ts";

Deno.test("Windows variables are found under one spelling, and keep theirs otherwise", () => {
  const given = { Path: "C:\\a", ComSpec: "cmd", SystemRoot: "C:\\W", NoDefaultCurrentDirectoryInExePath: "1" };
  assert.deepEqual(windowsVariables(given), { PATH: "C:\\a", COMSPEC: "cmd", SystemRoot: "C:\\W" });
});

Deno.test("Git for Windows' bash is found from any of its gits", () => {
  for (const git of ["cmd", "bin", "mingw64\\bin"]) {
    assert(gitBashCandidates(`C:\\Git\\${git}\\git.EXE`).includes("C:\\Git\\bin\\bash.exe"));
  }
});
