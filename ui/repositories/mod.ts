import { CloudDownload, Link } from "lucide";
import { parseLink } from "../../mod/features/forge/link_contract.ts";
import { fetchCode } from "../daemon/mod.ts";
import { commandItem, slots } from "../shell/mod.ts";

slots.commands.add({
  id: "repositories.clone",
  title: "Clone a repository…",
  icon: CloudDownload,
  order: 30,
  run: async () => (await fetchCode(() => import("./clone_dialog.ts"))).openCloneDialog(),
}, {
  id: "repositories.link",
  title: "Start from a link…",
  icon: Link,
  order: 30,
  run: async () => (await fetchCode(() => import("./from_link.ts"))).askForLink(),
});

slots.addProjectMenu.add({
  order: 20,
  items: () => [commandItem("repositories.clone"), commandItem("repositories.link")],
});

slots.paletteProviders.add({
  title: "Link",
  search(query) {
    const link = parseLink(query);
    if (!link) return [];
    const label = `Open ${new URL(link.home).pathname.slice(1)}#${link.number}`;
    return [{
      label,
      icon: Link,
      run: async () => (await fetchCode(() => import("./from_link.ts"))).startFromLink(query),
    }];
  },
});
