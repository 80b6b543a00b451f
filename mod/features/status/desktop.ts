// Desktop notifications. The text travels as arguments or in the environment, never inside a script.
import type { App } from "../../core/app/mod.ts";
import { run } from "../../core/process/run.ts";

const TIMEOUT_MS = 10_000;

interface Text {
  title: string;
  body: string;
}

const APPLESCRIPT = ["on run argv", "display notification (item 2 of argv) with title (item 1 of argv)", "end run"];

const TOAST = `
$manager = [Windows.UI.Notifications.ToastNotificationManager, Windows.UI.Notifications, ContentType = WindowsRuntime]
$xml = $manager::GetTemplateContent([Windows.UI.Notifications.ToastTemplateType]::ToastText02)
$lines = $xml.GetElementsByTagName('text')
$lines.Item(0).InnerText = $env:NOTICE_TITLE
$lines.Item(1).InnerText = $env:NOTICE_BODY
$sender = '{1AC14E77-02E7-4E5D-B744-2EB1AE5198B7}\\WindowsPowerShell\\v1.0\\powershell.exe'
$manager::CreateToastNotifier($sender).Show([Windows.UI.Notifications.ToastNotification]::new($xml))`;

/** The commands that can show a notification here, best first. */
function notifiers({ title, body }: Text): [string, ...string[]][] {
  const { os } = Deno.build;
  if (os === "darwin") return [["osascript", ...APPLESCRIPT.flatMap((line) => ["-e", line]), "--", title, body]];
  if (os === "windows") return [["powershell", "-NoProfile", "-NonInteractive", "-Command", TOAST]];
  // A body is markup to the notification server, and notify-send reads backslash escapes in it.
  const markup = body.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  const service = "org.freedesktop.Notifications";
  const notifyCall = [service, "/org/freedesktop/Notifications", service, "Notify", "susssasa{sv}i"];
  return [
    ["notify-send", "--app-name=Yardsort", "--icon=yardsort", "--", title, markup.replaceAll("\\", "\\\\")],
    ["busctl", "--user", "--", "call", ...notifyCall, "Yardsort", "0", "yardsort", title, markup, "0", "0", "-1"],
  ];
}

/** Does nothing on a machine with no desktop; the inbox still has the entry. */
export async function showOnDesktop(app: App, text: Text): Promise<void> {
  const env = { ...await app.environment.ready(), NOTICE_TITLE: text.title, NOTICE_BODY: text.body };
  for (const [name, ...args] of notifiers(text)) {
    const program = await app.environment.find(name);
    if (program) return void await run([program, ...args], { env, timeoutMs: TIMEOUT_MS });
  }
}
