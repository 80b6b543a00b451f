import { Zap } from "lucide";
import { fetchCode } from "../daemon/mod.ts";
import { slots, type Workspace } from "../shell/mod.ts";

const addTrigger = async (workspace?: Workspace): Promise<unknown> =>
  (await fetchCode(() => import("./trigger_form.ts"))).editTrigger({ workspaceId: workspace?.id });

slots.commands.add({
  id: "triggers.add",
  title: "Add a trigger",
  group: "Automations",
  icon: Zap,
  run: ({ workspace }) => addTrigger(workspace),
});

slots.workspaceMenu.add({
  items: (workspace) => [{ label: "Add a trigger…", icon: Zap, run: () => addTrigger(workspace) }],
});
