import { signal } from "@preact/signals-core";
import { html } from "lit";
import { messageOf, preference } from "../daemon/mod.ts";
import { attempt, type Choice, fuzzyFilter, kbd, openOverlay, statusMark } from "../kit/mod.ts";
import { Folder, GitBranch, SquareChevronRight } from "lucide";
import { availableCommands, runCommand, shortcutFor } from "./commands.ts";
import { openComposer } from "./draft.ts";
import { projects, shortPath, workspaces, workspaceStatus } from "./model.ts";
import { openWorkspace } from "./navigation.ts";
import { type PaletteItem, type PaletteProvider, slots } from "./slots.ts";

type Entry = Choice<() => unknown>;

const MAX_RECENT = 5;
const recentCommands = preference<string[]>("palette.recent", []);

/** Opens the palette over everything, or over one provider alone, as for a quick open of files. */
export async function openPalette(only?: PaletteProvider): Promise<void> {
  const providers = only ? [only] : slots.paletteProviders.all;
  const found = signal<Entry[][]>(providers.map(() => []));
  const pending = signal(0);
  let asking = new AbortController();

  function ask(query: string): void {
    asking.abort();
    const { signal } = asking = new AbortController();
    providers.forEach(async (provider, index) => {
      pending.value++;
      const entries = query.trim() || only ? await entriesFrom(provider, query, signal) : [];
      const group = only ? undefined : provider.title;
      if (!signal.aborted) found.value = found.value.with(index, entries.map((entry) => ({ ...entry, group })));
      pending.value--;
    });
  }

  const search = (query: string): Entry[] => [...only ? [] : ownEntries(query), ...found.value.flat()];
  ask("");
  const run = await openOverlay<() => unknown>({
    label: only?.title ?? "Command palette",
    width: 620,
    render: (close) =>
      html`
        <ys-picker large label=${only?.title ?? "Command palette"} placeholder=${only?.title ??
          "Search commands, workspaces and projects"}
          empty=${pending.value
            ? "Searching…"
            : "Nothing matches"} .search=${search} .onQuery=${ask} .onPick=${close}></ys-picker>
      `,
  });
  asking.abort();
  if (run) attempt(run);
}

async function entriesFrom(provider: PaletteProvider, query: string, signal: AbortSignal): Promise<Entry[]> {
  let items: PaletteItem[];
  try {
    items = await provider.search(query, signal);
  } catch (error) {
    items = [{ label: messageOf(error), disabled: true, run: () => {} }];
  }
  return items.map((item) => ({ ...item, value: item.run }));
}

/** A search ranks all kinds together, so that the best match is always first. */
function ownEntries(query: string): Entry[] {
  const entries = [...commandEntries(), ...workspaceEntries(), ...projectEntries()];
  if (!query.trim()) return entries;
  return fuzzyFilter(entries, query).slice(0, 30).map((entry) => ({ ...entry, group: undefined }));
}

function commandEntries(): Entry[] {
  const recent = recentCommands.value;
  const rank = (id: string): number => recent.includes(id) ? recent.indexOf(id) : MAX_RECENT;
  const commands = availableCommands().filter(({ id }) => id !== "window.palette");
  return commands.sort((a, b) => rank(a.id) - rank(b.id)).map(({ id, title, icon }) => ({
    label: title,
    icon: icon ?? SquareChevronRight,
    group: recent.includes(id) ? "Recent" : "Commands",
    trailing: kbd(shortcutFor(id)),
    value: () => {
      recentCommands.value = [...new Set([id, ...recent])].slice(0, MAX_RECENT);
      return runCommand(id);
    },
  }));
}

function workspaceEntries(): Entry[] {
  return (workspaces.value ?? []).map(({ id, name, project, branch }) => {
    const status = workspaceStatus(id);
    return {
      label: name,
      detail: branch ? `${project} · ${branch}` : project,
      icon: GitBranch,
      leading: status && statusMark(status),
      group: "Workspaces",
      value: () => openWorkspace(id),
    };
  });
}

function projectEntries(): Entry[] {
  return (projects.value ?? []).map(({ id, name, path }) => ({
    label: name,
    detail: `New task in ${shortPath(path)}`,
    icon: Folder,
    group: "Projects",
    value: () => openComposer({ project: id }),
  }));
}
