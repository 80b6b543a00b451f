import { type App, Changes, within } from "../../core/app/mod.ts";
import { LoginEnvironment, withoutMarkers } from "../../core/environment/mod.ts";
import type { Log } from "../../core/log/mod.ts";
import { assetUrl } from "../../core/process/build.ts";
import { dataPath, type Profile, socketAddress } from "../../core/profile/mod.ts";
import type { Contract } from "../../core/rpc/contract.ts";
import { IdleWatch } from "../../core/service/idle.ts";
import { runService } from "../../core/service/run.ts";
import { SettingsFile } from "../../core/settings/mod.ts";
import { listen } from "../../core/socket/node_socket.ts";
import { openDatabase, Store } from "../../core/store/mod.ts";
import { WebServer } from "../../core/web/mod.ts";
import { backUpBeforeLeaving } from "../../features/system/mod.ts";
import { acceptSocket, acceptWindow } from "./connections.ts";
import { Dispatcher } from "./dispatcher.ts";
import { FEATURES } from "./features.ts";

const IDLE_GRACE_MS = 10_000;
/** How long a leaving daemon waits for actions under way. The next one carries on from the rows of any cut short. */
const DRAIN_MS = 5000;

export function main(args: string[]): Promise<number> {
  return runService("daemon", args, boot);
}

async function boot(profile: Profile, log: Log): Promise<{ finished: Promise<void> }> {
  forgetParent();
  const leaving = Promise.withResolvers<void>();
  const recovered = Promise.withResolvers<void>();
  const changes = new Changes();
  const environment = new LoginEnvironment(
    dataPath(profile, "environment.json"),
    () => changes.announce("environment"),
  );
  environment.reload();
  const database = openDatabase(dataPath(profile, "yardsort.db"), assetUrl("migrations/"));
  const db = new Store(database, (table) => changes.announce(table));
  const settings = new SettingsFile(profile.settingsFile, FEATURES.flatMap((feature) => feature.settings ?? []));
  const idle = new IdleWatch(IDLE_GRACE_MS, () => {
    leaving.resolve();
    web.revokeTokens();
  });
  using _booting = idle.hold();
  const web: WebServer = new WebServer(db, idle, (channel) => acceptWindow(channel, dispatcher, web));
  const app: App = {
    profile,
    log,
    db,
    changes,
    settings,
    environment,
    idle,
    ready: recovered.promise,
    web,
    contract: Object.fromEntries(FEATURES.flatMap((feature) => Object.entries(feature.operations))) as Contract,
    dispatch: (caller, request, exchange) => dispatcher.dispatch(caller, request, exchange),
    exit: leaving.resolve,
  };
  const dispatcher: Dispatcher = new Dispatcher(app, FEATURES);

  for (const feature of FEATURES) feature.start?.(app);
  for (const feature of FEATURES) {
    await Promise.try(() => feature.recover?.(app)).catch((error) =>
      log.error("Cannot carry on after a restart", error)
    );
  }
  recovered.resolve();
  settings.watch(() => changes.announce("settings")).catch((error) => log.error("Cannot watch the settings", error));
  web.resume();
  const listener = await listen(
    socketAddress(profile, "daemon"),
    (channel, pid) => acceptSocket(channel, dispatcher, pid),
  );
  if (Deno.build.os !== "windows") Deno.addSignalListener("SIGTERM", app.exit);

  return {
    finished: leaving.promise.then(async () => {
      listener.close();
      await within(DRAIN_MS, dispatcher.drained());
      backUpBeforeLeaving(app);
      db.close();
    }),
  };
}

/** Whoever started the daemon, nothing it starts should inherit their markers. */
function forgetParent(): void {
  const inherited = Deno.env.toObject();
  const kept = withoutMarkers(inherited);
  for (const name of Object.keys(inherited)) if (!(name in kept)) Deno.env.delete(name);
}
