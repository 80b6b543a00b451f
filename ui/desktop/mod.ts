import { SquarePen } from "lucide";
import { iconButton } from "../kit/mod.ts";
import { shortcutFor, slots } from "../shell/mod.ts";
import { openInEditor } from "./editor.ts";
import { filesAsText } from "./files.ts";

const label = "Open in editor";

slots.commands.add({
  id: "desktop.edit",
  title: label,
  group: "Workspace",
  icon: SquarePen,
  when: ({ workspace }) => workspace,
  run: ({ workspace }) => openInEditor(workspace!.id),
});

slots.workspaceMenu.add({
  order: 10,
  items: ({ id, missing }) => missing ? [] : [{ label, icon: SquarePen, run: () => openInEditor(id) }],
});

slots.workspaceToolbar.add({
  order: 21,
  when: ({ missing }) => !missing,
  render: ({ id }) =>
    iconButton({ icon: SquarePen, label, shortcut: shortcutFor("desktop.edit"), onClick: () => openInEditor(id) }),
});

slots.fileHandlers.add({ toText: filesAsText });
