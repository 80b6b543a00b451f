import assert from "node:assert/strict";
import { parse } from "plist";
import { launchdPlan, taskSchedulerPlan } from "./service_plans.ts";

Deno.test("the launchd job keeps a folder's name as text, and leaves the keeper alone", async () => {
  const argv = ["/bin/yardsort", "--data-dir", "/a <b>&c"];
  const job = parse(new TextDecoder().decode((await launchdPlan("yardsort", argv)).file.content));
  assert.deepEqual([job.ProgramArguments, job.AbandonProcessGroup], [argv, true]);
});

Deno.test("the Windows task is one user's, has no time limit, and keeps a folder's name as text", () => {
  const { name, file } = taskSchedulerPlan("yardsort", ["C:\\R&D é\\y.exe", "D:\\a b\\"], {
    user: "PC\\dev",
    folder: "",
  });
  const text = new TextDecoder("utf-16le").decode(file.content);
  assert.equal(name, "yardsort-dev");
  assert.match(text, /<LogonTrigger><UserId>PC\\dev<[^]*<ExecutionTimeLimit>PT0S</);
  assert(text.includes(String.raw`<Arguments>--headless "C:\R&amp;D `));
  assert(text.includes(String.raw`y.exe" "D:\a b\\"</Arguments>`));
});
