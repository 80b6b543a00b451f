// Opens Yardsort on a throwaway profile with scripted agents. Arguments, such as --browser, go to the window.
import { rm } from "node:fs/promises";
import { landFinishedWork, PROGRAM, setScene } from "./demo/scene.ts";
import { succeeds } from "./setup/run.ts";

const folder = await Deno.realPath(await Deno.makeTempDir({ prefix: "yardsort-demo-" }));
// Ctrl+C, or closing the terminal, ends the window, and this script then clears up.
Deno.addSignalListener("SIGINT", () => {});
if (Deno.build.os !== "windows") Deno.addSignalListener("SIGHUP", () => {});
const scene = await setScene(folder);
console.log(
  `This is a demo: the agents follow a script, and everything is removed when you close the window or press Ctrl+C.
  1. ignore-case-search is asking for permission. Open it and press y.
  2. Two workspaces have a red badge, because they changed the same line. Click it.
  3. Open Landing. One workspace has landed; tick the others and press Land.`,
);
try {
  // Their own home is where the person's browser and desktop settings are.
  const { HOME: _home, XDG_CONFIG_HOME: _config, ...env } = scene.env;
  const window = succeeds([...PROGRAM, ...Deno.args], { env });
  await Promise.race([window, landFinishedWork(scene)]);
  await window;
} finally {
  await scene.ys("daemon", "stop", "--all");
  await rm(folder, { recursive: true, maxRetries: 5 });
}
Deno.exit();
