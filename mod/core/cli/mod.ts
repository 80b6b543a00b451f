// What a feature's commands.ts uses. On the start-up path of `ys`: no `node:` module, no zod,
// and sparing use of what Deno loads on demand: `Intl` and `toLocaleString`, timers, streams.
export {
  choice,
  type Command,
  command,
  type Commands,
  duration,
  integer,
  option,
  repeated,
  toggle,
} from "./command.ts";
export { Cli } from "./cli.ts";
export { fields, localTime, table } from "./format.ts";
export { AGENT_FLAGS, SANDBOX_FLAG } from "./agent_flags.ts";
