// Drives Yardsort's own page. Workspace 0 echoes keys, 1 floods when asked, and the rest hold old output.
import { pause, run, timeFloods, timeKeys, type, untilDrawn, untilPainted } from "./probe.js";

function* elements(root) {
  for (const element of root.querySelectorAll("*")) {
    yield element;
    if (element.shadowRoot) yield* elements(element.shadowRoot);
  }
}

async function find(isWanted) {
  for (;; await pause(100)) for (const element of elements(document)) if (isWanted(element)) return element;
}

async function switchTo(index, lines = 0) {
  const view = await find((element) => element.matches("ys-workspace"));
  const row = await find((element) => element.matches(".nav-row *") && element.textContent.trim() === `work-${index}`);
  const active = () => view.shadowRoot.querySelector("ys-terminal[active]");
  const isShown = () => active()?.session === SETUP.sessions[index] && active().isPainted;
  const start = performance.now();
  const ms = await untilDrawn(() => row.click(), isShown);
  if (!active().text.includes("ready")) throw new Error(`Workspace ${index} was painted without its screen`);
  await untilPainted(() => {}, () => active().text.split("\n").length > lines);
  const wholeMs = performance.now() - start;
  const element = active();
  await pause(500);
  return { ms, wholeMs, textarea: element.shadowRoot.querySelector("textarea"), text: () => element.text };
}

run(async () => {
  const [first, whole, again, back] = [[], [], [], []];
  const echoer = await switchTo(0);
  for (let index = 2; index < SETUP.sessions.length; index++) {
    const { ms, wholeMs } = await switchTo(index, SETUP.oldLines);
    first.push(ms);
    whole.push(wholeMs);
    again.push((await switchTo(0)).ms);
  }
  // Each has been let go by now.
  for (let index = 2; index < SETUP.sessions.length; index++) {
    back.push((await switchTo(index, SETUP.oldLines)).ms);
    await switchTo(0);
  }
  const keys = await timeKeys(echoer);
  const flooder = await switchTo(1);
  const floods = await timeFloods(flooder, SETUP.rounds);
  await switchTo(0);
  type(flooder, "forever\r");
  await pause(500);
  const keysBesideFlood = await timeKeys(echoer);
  type(flooder, "\x03");
  return { first, whole, again, back, keys, floods, keysBesideFlood };
});
