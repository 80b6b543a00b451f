import assert from "node:assert/strict";
import { commandLine, environmentBlock, powerShellCommand } from "./command_line.ts";

Deno.test("a command line quotes for the program, and escapes twice more for a batch file", () => {
  assert.deepEqual(commandLine(["C:\\a b.exe", "/c", "", 'x\\"y\n', "*", "d\\", "e f\\"], "cmd.exe"), {
    program: "C:\\a b.exe",
    line: '"C:\\a b.exe" /c "" "x\\\\\\"y\n" "*" d\\ "e f\\\\"',
  });
  assert.deepEqual(commandLine(["C:\\a b.CMD", 'x&"%\\'], "cmd.exe"), {
    program: "cmd.exe",
    line: String.raw`"cmd.exe" /d /v:off /s /c "C:\a^ b.CMD ^^^"x^^^&\^^^"^^^%\\^^^""`,
  });
  assert.throws(() => commandLine(["a.cmd", "one\ntwo"], "cmd.exe"), /several lines/);
  assert.throws(() => commandLine(["a.cmd", "x".repeat(9000)], "cmd.exe"), /8191 characters/);
});

Deno.test("an environment block has each name once, in order", () => {
  assert.equal(environmentBlock({ Path: "old", b: "2", PATH: "new", A: "1" }), "A=1\0b=2\0PATH=new\0");
});

Deno.test("a PowerShell command keeps its words as text", () => {
  assert.equal(powerShellCommand(["C:\\O'Neil’s $x.exe", "--hook"]), "& 'C:\\O''Neil’’s $x.exe' '--hook'");
});
