import { Buffer } from "node:buffer";
import { join } from "node:path";
import { homeDir } from "../../core/profile/mod.ts";
import { quoteIfNeeded } from "../../core/windows/command_line.ts";

export type Argv = [string, ...string[]];

/** How one system's service manager is asked to keep the daemon running. */
export interface ServicePlan {
  name: string;
  file: { path: string; content: Uint8Array };
  start: Argv[];
  stop: Argv;
  /** Succeeds for as long as a stopped service is still leaving, and cannot be started again. */
  isLeaving?: Argv;
}

export function systemdPlan(name: string, argv: string[]): ServicePlan {
  const unit = `${name}.service`;
  const quoted = argv.map((word) => JSON.stringify(word).replace(/[%$]/g, "$&$&")).join(" ");
  const text = `[Unit]
Description=Yardsort daemon

[Service]
ExecStart=${quoted}
Restart=always
RestartSec=2
# The keeper and the agents outlive a restart of the daemon.
KillMode=process
OOMPolicy=continue

[Install]
WantedBy=default.target
`;
  const systemctl = (...args: string[]): Argv => ["systemctl", "--user", ...args];
  const config = Deno.env.get("XDG_CONFIG_HOME") || join(homeDir(), ".config");
  return {
    name: unit,
    file: { path: join(config, "systemd", "user", unit), content: Buffer.from(text) },
    start: [systemctl("daemon-reload"), systemctl("enable", unit), systemctl("restart", unit)],
    stop: systemctl("disable", "--now", unit),
  };
}

export async function launchdPlan(name: string, argv: string[]): Promise<ServicePlan> {
  const { build } = await import("plist");
  const path = join(homeDir(), "Library", "LaunchAgents", `${name}.plist`);
  const text = build({
    Label: name,
    ProgramArguments: argv,
    KeepAlive: true,
    AbandonProcessGroup: true,
    ProcessType: "Interactive",
  });
  const domain = `gui/${Deno.uid()}`;
  return {
    name,
    file: { path, content: Buffer.from(text) },
    start: [["launchctl", "bootstrap", domain, path]],
    stop: ["launchctl", "bootout", `${domain}/${name}`],
    isLeaving: ["launchctl", "print", `${domain}/${name}`],
  };
}

/**
 * Without a file, a task starts at anyone's login, which only an administrator may ask for. It would also end after
 * three days or on battery, and give its agents a low priority. Nothing restarts a task that exits cleanly, so it is
 * tried every minute.
 */
export function taskSchedulerPlan(
  name: string,
  argv: string[],
  { user, folder }: { user: string; folder: string },
): ServicePlan {
  const escaped = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  const text = `\ufeff<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <Triggers>
    <LogonTrigger><UserId>${escaped(user)}</UserId></LogonTrigger>
    <TimeTrigger>
      <Repetition><Interval>PT1M</Interval></Repetition>
      <StartBoundary>2020-01-01T00:00:00</StartBoundary>
    </TimeTrigger>
  </Triggers>
  <Principals>
    <Principal id="User"><UserId>${escaped(user)}</UserId><LogonType>InteractiveToken</LogonType></Principal>
  </Principals>
  <Settings>
    <MultipleInstancesPolicy>IgnoreNew</MultipleInstancesPolicy>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <ExecutionTimeLimit>PT0S</ExecutionTimeLimit>
    <Priority>4</Priority>
  </Settings>
  <Actions Context="User">
    <Exec>
      <Command>conhost.exe</Command>
      <Arguments>${escaped(["--headless", ...argv].map(quoteIfNeeded).join(" "))}</Arguments>
    </Exec>
  </Actions>
</Task>
`;
  const path = join(folder, "service.xml");
  // Every user's tasks share one set of names.
  const task = `${name}-${user.replace(/^.*\\/, "")}`;
  const schtasks = (verb: string, ...args: string[]): Argv => ["schtasks", verb, "/TN", task, ...args];
  return {
    name: task,
    file: { path, content: Buffer.from(text, "utf16le") },
    start: [schtasks("/Create", "/F", "/XML", path), schtasks("/Run")],
    stop: schtasks("/Delete", "/F"),
  };
}
