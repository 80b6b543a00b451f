// What both pages are measured with. A terminal here is `{ textarea, text() }`.

const KEYS = 60;
const KEY_GAP_MS = 30;

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const frame = () => new Promise(requestAnimationFrame);

/** Milliseconds from `act` until the end of the first frame in which `isShown` holds. */
export async function untilPainted(act, isShown, everyMs = 0) {
  const start = performance.now();
  act();
  for (await frame(); !isShown(); await frame()) if (everyMs) await pause(everyMs);
  await pause(0);
  return performance.now() - start;
}

/** The same, where drawing is what makes `isDrawn` hold, so it is asked after each frame. */
export async function untilDrawn(act, isDrawn) {
  const start = performance.now();
  act();
  do await frame().then(() => pause(0)); while (!isDrawn());
  return performance.now() - start;
}

export function type({ textarea }, data) {
  textarea.dispatchEvent(new InputEvent("input", { data, inputType: "insertText" }));
}

export async function timeKeys(terminal) {
  const times = [];
  for (let key = 0; key < KEYS; key++) {
    await pause(KEY_GAP_MS * Math.random());
    const { length } = terminal.text();
    times.push(await untilPainted(() => type(terminal, "x"), () => terminal.text().length > length));
  }
  return times;
}

/** Each line typed into the terminal makes it print the flood, and then `end-` with that line. */
export async function timeFloods(terminal, rounds) {
  const times = [];
  for (let round = 0; round < rounds; round++) {
    await pause(1500);
    // Reading a full scrollback is too slow to do in every frame.
    times.push(
      await untilPainted(() => type(terminal, `${round}\r`), () => terminal.text().includes(`end-${round}`), 50),
    );
  }
  return times;
}

export function run(measure) {
  addEventListener("load", () => measure().then(finish, (error) => finish({ error: `${error}\n${error.stack}` })));
}
