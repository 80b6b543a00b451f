import { html } from "lit";
import { CalendarClock, HeartPulse } from "lucide";
import { fetchCode } from "../daemon/mod.ts";
import { slots } from "../shell/mod.ts";
import type { Start } from "./form.ts";

const addSchedule = async (start: Start): Promise<unknown> =>
  (await fetchCode(() => import("./schedule_form.ts"))).editSchedule(start);

slots.views.add({
  id: "automations",
  title: "Automations",
  icon: CalendarClock,
  order: 65,
  sidebar: { group: "main" },
  load: () => import("./automations_view.ts"),
  render: ({ page, id }) => html`<ys-automations .page=${page ?? "schedule"} .chosen=${id}></ys-automations>`,
});

slots.commands.add({
  id: "schedules.add",
  title: "Add a schedule",
  group: "Automations",
  icon: CalendarClock,
  run: ({ project }) => addSchedule({ projectId: project?.id }),
});

slots.sessionMenu.add({
  items: ({ id, kind, workspaceId }) => [
    kind === "agent" && {
      label: "Add a heartbeat…",
      icon: HeartPulse,
      run: () => addSchedule({ workspaceId, sessionId: id, target: { kind: "heartbeat", text: "" } }),
    },
  ],
});
