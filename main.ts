import { roleOf } from "./mod/roles/role.ts";

const roles = {
  window: () => import("./mod/roles/window/mod.ts"),
  daemon: () => import("./mod/roles/daemon/mod.ts"),
  keeper: () => import("./mod/roles/keeper/mod.ts"),
  ys: () => import("./mod/roles/cli/mod.ts"),
  confine: () => import("./mod/roles/confine/mod.ts"),
  hook: () => import("./mod/roles/hook/mod.ts"),
};

// Or Windows would look for `git` in the repository before the PATH.
if (Deno.build.os === "windows") Deno.env.set("NoDefaultCurrentDirectoryInExePath", "1");

const { role, args } = roleOf(Deno.args, Deno.execPath());
const { main } = await roles[role]();
Deno.exit(await main(args));
