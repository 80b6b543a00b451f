// The real webview, which evaluates each expression left in a file and prints what it gives.
import { Webview } from "../../mod/roles/window/webview.ts";

/** Polling ends before the page does, or the answer to a poll would reach the next page, as an error. */
const LISTEN = `
  let isLeaving = false;
  globalThis.leave = () => new Promise(() => isLeaving = true);
  (async () => {
    await answer([]);
    while (!isLeaving) await poll().then(() => new Promise((resolve) => setTimeout(resolve, 50)));
    location.reload();
  })();
`;

const [library, url, script, mailbox] = Deno.args as [string, string, string, string];
const webview = new Webview(library);
webview.bind("answer", (result) => console.log(JSON.stringify(result)));
// While the window runs this thread has no timers, so the page does the asking.
webview.bind("poll", () => {
  const expression = Deno.readTextFileSync(mailbox);
  if (!expression) return;
  Deno.truncateSync(mailbox);
  webview.evaluate(`Promise.resolve(${expression}).then(answer, (error) => answer([String(error)]))`);
});
webview.onEveryPage(`${await Deno.readTextFile(script)}; ${LISTEN}`);
webview.navigate(url);
webview.run();
Deno.exit();
