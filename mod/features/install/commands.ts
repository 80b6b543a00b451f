import { type Cli, command, type Commands, fields, option, toggle } from "../../core/cli/mod.ts";
import { write } from "../../core/cli/output.ts";
import { Failure } from "../../core/errors/mod.ts";
import { BUILD } from "../../core/process/build.ts";
import { findService } from "../../core/service/reach.ts";
import { stopDaemon } from "../system/stop_daemon.ts";
import { complete, COMPLETION_SCRIPTS } from "./completions.ts";
import type { Installed } from "./prefix.ts";

async function showInstalled(cli: Cli, installed: Installed): Promise<void> {
  const { describeForm } = await import("./release.ts");
  const { version, prefix } = installed;
  cli.show(installed, () => fields(`installed Yardsort ${version}`, { form: describeForm(installed), prefix }));
}

export const commands: Commands = {
  install: command({
    summary: "Install this release, with a desktop entry and shell completions",
    flags: { prefix: option("dir", "Where its bin, lib and share folders go; ~/.local by default") },
    async run({ prefix = "~/.local" }, cli) {
      const [{ installRelease }, { ownFolder }, { expandHome }, { delimiter, join, resolve }] = await Promise.all([
        import("./prefix.ts"),
        import("./release.ts"),
        import("../../core/files/mod.ts"),
        import("node:path"),
      ]);
      const installed = await installRelease(ownFolder(), resolve(expandHome(prefix)));
      await showInstalled(cli, installed);
      const bin = join(installed.prefix, "bin");
      if (!Deno.env.get("PATH")?.split(delimiter).includes(bin)) cli.warn(`Add ${bin} to your PATH to use ys.`);
    },
  }),
  uninstall: command({
    summary: "Remove Yardsort, keeping your data, settings and worktrees",
    async run(_input, cli) {
      const { requireOwnPrefix, uninstall } = await import("./prefix.ts");
      const { planService, removeService } = await import("./service.ts");
      const prefix = requireOwnPrefix();
      if (await findService(cli.profile, "keeper") && (await cli.call("sessions.list", {})).length > 0) {
        throw new Failure("Cannot uninstall while terminals run; stop them with `ys daemon stop --all` first.");
      }
      await removeService(await planService(cli.profile));
      await stopDaemon(cli, true);
      await uninstall(prefix);
      cli.show({ prefix, dataDir: cli.profile.dataDir }, ({ dataDir }) => fields("uninstalled", { kept: dataDir }));
    },
  }),
  update: command({
    summary: "Install the latest signed release, leaving agents running",
    flags: {
      check: toggle("Only say whether there is one"),
      rollback: toggle("Go back to the release before this one"),
    },
    async run({ check, rollback }, cli) {
      const { installUpdate, latestRelease, rollBack } = await import("./update.ts");
      if (rollback) {
        const installed = await rollBack(cli.profile);
        // An older build never displaces a newer daemon by itself. A service now starts the older one.
        await stopDaemon(cli, false);
        return await showInstalled(cli, installed);
      }
      const source = await cli.call("install.updateSource", {});
      const latest = await latestRelease(source);
      const isNewer = latest.builtAt > BUILD.builtAt;
      if (isNewer && !check) return await showInstalled(cli, await installUpdate(source, latest));
      cli.show(
        { version: BUILD.version, available: isNewer ? latest.version : null },
        ({ version, available }) =>
          available ? `${available} is available; run \`ys update\`` : `${version} is the latest`,
      );
    },
  }),
  "service install": command({
    summary: "Start the daemon at login and keep it running, so that schedules fire",
    async run(_input, cli) {
      const { installService, planService } = await import("./service.ts");
      const plan = await planService(cli.profile);
      await installService(plan);
      // The service's daemon is waiting for this one to leave.
      await stopDaemon(cli, false);
      cli.show({ name: plan.name, file: plan.file.path }, ({ name, file }) => fields(`installed ${name}`, { file }));
    },
  }),
  "service uninstall": command({
    summary: "Stop starting the daemon at login, leaving agents running",
    async run(_input, cli) {
      const { planService, removeService } = await import("./service.ts");
      const plan = await planService(cli.profile);
      await removeService(plan);
      // Deleting a task leaves its program running.
      if (Deno.build.os === "windows") await stopDaemon(cli, false);
      cli.show({ name: plan.name }, ({ name }) => `uninstalled ${name}`);
    },
  }),
  completions: command({
    summary: "Print a shell's completion script",
    args: { shell: "bash, zsh or fish", "words?...": "The script passes the words to complete" },
    async run({ shell, words }, cli) {
      if (!Object.hasOwn(COMPLETION_SCRIPTS, shell)) {
        throw new Failure(`There are no completions for "${shell}"; use bash, zsh or fish.`, { code: "usage" });
      }
      if (words.length > 0) return cli.show(await complete(cli, words), (candidates) => candidates.join("\n"));
      const script = COMPLETION_SCRIPTS[shell as keyof typeof COMPLETION_SCRIPTS];
      if (cli.json) cli.show({ script }, String);
      else write(Deno.stdout, script);
    },
  }),
};
