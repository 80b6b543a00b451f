import { failedWith, messageOf } from "../../core/errors/mod.ts";
import { type Profile, profileFromArgs } from "../../core/profile/mod.ts";
import { nativeFolder } from "../../core/process/native.ts";
import { aborted } from "../../core/rpc/server.ts";
import { connectDaemon } from "../../core/service/daemon_client.ts";
import { printable } from "../../core/text/mod.ts";
import type { Api } from "../../features/api.ts";
import { LIBRARY_FILE } from "./_library.ts";
import { isSupervisorThread, runSupervisorThread, showNativeWindow } from "./native.ts";
import { supervise } from "./supervise.ts";
import { Webview } from "./webview.ts";

/** Making the webview blocks this thread. A daemon that is down has been spawned by then, and boots meanwhile. */
const DAEMON_HEAD_START_MS = 40;

const INSTALL_ADVICE: Partial<Record<typeof Deno.build.os, string>> = {
  linux: "install WebKitGTK 6.0 and the Vulkan loader (libwebkitgtk-6.0-4 and libvulkan1 on Debian and Ubuntu)",
  windows: "install the Microsoft Edge WebView2 Runtime",
};

export async function main(args: string[]): Promise<number> {
  try {
    const { profile, rest } = profileFromArgs(args);
    if (isSupervisorThread()) await runSupervisorThread(profile);
    else await show(profile, rest.includes("--browser"));
    return 0;
  } catch (error) {
    console.error(printable(messageOf(error)));
    return failedWith(error, "usage") ? 2 : 1;
  }
}

async function show(profile: Profile, inBrowser: boolean): Promise<void> {
  const connecting = connectDaemon<Api>(profile);
  const ticket = connecting.then((daemon) => daemon.call("system.ticket", {}));
  const hasDisplay = Deno.build.os !== "linux" || Deno.env.get("DISPLAY") || Deno.env.get("WAYLAND_DISPLAY");
  let notice = hasDisplay ? "" : "There is no display; open this address in a browser, through SSH if need be.";

  if (hasDisplay && !inBrowser) {
    await Promise.race([connecting, ticket, aborted(AbortSignal.timeout(DAEMON_HEAD_START_MS))]);
    const webview = await createWebview(profile);
    if (webview instanceof Webview) return await showNativeWindow(webview, { profile, url: (await ticket).url });
    notice = webview;
  }
  const { url } = await ticket;
  const { openInBrowser } = await import("./browser.ts");
  if (notice) console.error(notice);
  // Started from a desktop or by `ys open`: nobody reads what is printed, and nobody could end a process that stayed.
  if (hasDisplay && !Deno.stderr.isTerminal()) return openInBrowser(profile, url, notice);

  const offer = async (url: string): Promise<void> => {
    console.log(url);
    if (hasDisplay) await openInBrowser(profile, url);
  };
  await offer(url);
  console.error("The address works once. Ctrl+C ends this command and leaves agents running.");
  await supervise(profile, { url, onMoved: offer });
}

/** Returns a webview, or a sentence saying why there is none. */
async function createWebview(profile: Profile): Promise<Webview | string> {
  const library = `${await nativeFolder(profile, "webview")}/${LIBRARY_FILE}`;
  try {
    return new Webview(library);
  } catch (error) {
    // On Linux a library that loads fails only for want of a display.
    const isDisplay = Deno.build.os === "linux" && failedWith(error, "refused");
    const advice = isDisplay ? "check that the display can be reached" : INSTALL_ADVICE[Deno.build.os];
    const reason = messageOf(error).replaceAll("Could not open library: ", "");
    return `Cannot open a window (${reason}), so Yardsort opens in your browser${advice ? `; ${advice}` : ""}.`;
  }
}
