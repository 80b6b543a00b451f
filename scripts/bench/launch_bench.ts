// Starting the real window on a virtual screen, beside a webview that shows an empty page.
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { startApp } from "../../tests/support/app.ts";
import { YARDSORT } from "../../tests/support/paths.ts";
import { killHard } from "../../tests/support/processes.ts";
import { Fleet } from "./fleet.ts";
import { median, report, ROUNDS, timed } from "./kit.ts";
import { untilColor } from "./pixels.ts";
import { resultOf, setStage } from "./webview/stage.ts";

/** The empty page and the terminal's first rows have this colour, and a column of pixels crosses both. */
const [RED, GREEN, BLUE] = [0, 200, 100];
const COLUMN = { x: 400, height: 300 };
const SETTLE_MS = 1000;

interface Launch {
  usable: number;
  shown: number;
}

async function measure(): Promise<void> {
  await using app = await startApp();
  const { env, emptyPage, open } = await setStage(app, `rgb(${RED} ${GREEN} ${BLUE})`);
  const fleet = new Fleet(app);
  await fleet.growTo({ projects: 1, workspaces: 8, agents: 0, events: 0 });
  const workspace = fleet.workspaces[0]!;
  await app.call("preferences.set", { key: "route", value: { workspace } });
  const sized = join(app.root, "sized");
  await app.spawn(["mkfifo", sized]).result();
  const script = `printf 'ready\\n\\033[48;2;${RED};${GREEN};${BLUE}m%18s\\033[m' ''
    trap '[ $(tput cols) = 20 ] || echo >"$1"' WINCH; cat <&0 & while :; do wait; done`;
  const { id: session } = await app.json(["run", workspace, "--", "bash", "-c", script, "-", sized]);
  await Deno.writeTextFile(
    join(app.root, "empty.js"),
    `onload = () => requestAnimationFrame(() => setTimeout(finish, ${SETTLE_MS}, { at: [Date.now()] }))`,
  );
  const timeShown = (): Promise<number> => timed(() => untilColor(env.DISPLAY!, RED << 16 | GREEN << 8 | BLUE, COLUMN));

  /** Usable means that the page has loaded and has begun its first frame. */
  async function launchEmpty(): Promise<Launch> {
    await delay(SETTLE_MS);
    const start = Date.now();
    const [shown, { at }] = await Promise.all([timeShown(), resultOf(open(emptyPage, "empty.js"))]);
    return { usable: at![0]! - start, shown };
  }

  /** Usable means that the selected terminal is open and has given its program its size. */
  async function launch({ isCold }: { isCold: boolean }): Promise<Launch> {
    const shrunk = Promise.withResolvers<unknown>();
    using client = await app.connect();
    const viewer = client.open("sessions.attach", { session, size: { cols: 20, rows: 10 } }, shrunk.resolve);
    await shrunk.promise.then(viewer.close);
    if (isCold) await app.killDaemon();
    await delay(SETTLE_MS);
    const times = Promise.all([timed(() => Deno.readFile(sized)), timeShown()]);
    const { pid } = app.spawn(YARDSORT, { env });
    const [usable, shown] = await times;
    await killHard(pid);
    await delay(SETTLE_MS / 2);
    return { usable, shown };
  }

  const launches = { "Empty webview": [] as Launch[], "Daemon up": [] as Launch[], "Daemon down": [] as Launch[] };
  for (let round = 0; round < ROUNDS; round++) {
    launches["Empty webview"].push(await launchEmpty());
    launches["Daemon up"].push(await launch({ isCold: false }));
    launches["Daemon down"].push(await launch({ isCold: true }));
  }
  const ms = (all: Launch[], moment: keyof Launch): number => median(all.map((each) => each[moment]));
  report(
    "Launch (targets: usable in 1.5 times an empty webview with the daemon up, 2 times without)",
    Object.entries(launches).map(([name, all]) => ({
      "": name,
      "Usable, ms": ms(all, "usable"),
      "Usable / empty": ms(all, "usable") / ms(launches["Empty webview"], "usable"),
      "On the screen, ms": ms(all, "shown"),
      "On the screen / empty": ms(all, "shown") / ms(launches["Empty webview"], "shown"),
    })),
  );
}

await measure();
Deno.exit();
