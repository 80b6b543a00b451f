import { assetUrl } from "../../core/process/build.ts";
import type { Profile } from "../../core/profile/mod.ts";
import { afterGtkDelay } from "./gtk.ts";
import { offerHost } from "./host.ts";
import { installMacMenu } from "./mac_menu.ts";
import { rememberedSize, SMALLEST } from "./size.ts";
import { supervise } from "./supervise.ts";
import { navigateRemotely, type Remote, type Webview } from "./webview.ts";

/** Starting a worker holds up the window's thread and takes a core, both of which the loading page needs. */
const SUPERVISOR_DELAY_MS = 2000;

interface Briefing {
  url: string;
  remote: Remote;
}

/** Returns when the window has closed. */
export async function showNativeWindow(
  webview: Webview,
  { profile, url }: { profile: Profile; url: string },
): Promise<void> {
  if (Deno.build.os === "windows") (await import("../../core/windows/console.ts")).closeOwnConsole();
  offerHost(webview, profile);
  // This starts the page's process, which boots while the window is made ready.
  webview.navigate(url);
  webview.setTitle("Yardsort");
  webview.setSize(SMALLEST, "minimum");
  webview.setSize(rememberedSize(profile));
  if (Deno.build.os === "darwin") installMacMenu();

  // The window blocks the main thread, which macOS insists on, so the program starts again in a worker to supervise.
  // A message would arrive before that worker listens; its name is there from the start.
  const briefing: Briefing = { url, remote: webview.remote() };
  const startSupervisor = (): Worker =>
    new Worker(assetUrl("main.js"), { type: "module", name: JSON.stringify(briefing) });
  if (Deno.build.os === "linux") afterGtkDelay(SUPERVISOR_DELAY_MS, startSupervisor);
  else startSupervisor();
  webview.run();
}

export function isSupervisorThread(): boolean {
  return "WorkerGlobalScope" in globalThis;
}

export function runSupervisorThread(profile: Profile): Promise<never> {
  const { url, remote }: Briefing = JSON.parse(self.name);
  return supervise(profile, { url, onMoved: (url) => navigateRemotely(remote, url) });
}
