import { html } from "lit";
import { FlaskConical } from "lucide";
import type { TestRunSummary } from "../../mod/features/smoke/contract.ts";
import { fetchCode, live } from "../daemon/mod.ts";
import { banner, button } from "../kit/mod.ts";
import { slots } from "../shell/mod.ts";
import { openRunTab, shownRun } from "./open.ts";

const liveRuns = (): TestRunSummary[] => live("tests.runs", { live: true, limit: 1000 }).value ?? [];
const needingPerson = (workspace?: string): TestRunSummary[] =>
  liveRuns().filter(({ needsPerson, workspaceId }) => needsPerson && (workspace ?? workspaceId) === workspaceId);
const run = async (workspace?: string): Promise<void> =>
  (await fetchCode(() => import("./run_dialog.ts"))).openRunDialog({ workspace });

slots.views.add({
  id: "tests",
  title: "Tests",
  icon: FlaskConical,
  sidebar: {
    group: "main",
    count: () => needingPerson().length || liveRuns().length || undefined,
    loud: () => needingPerson().length > 0,
  },
  load: () => import("./tests_view.ts"),
  render: (params) => html`<ys-tests .params=${params}></ys-tests>`,
});

slots.tabKinds.add({
  id: "test-run",
  icon: FlaskConical,
  title: ({ test }) => test ?? "Smoke test",
  load: () => import("./run_page.ts"),
  render: ({ params }) => html`<ys-test-run .run=${params.run}></ys-test-run>`,
});

slots.commands.add({
  id: "tests.run",
  title: "Run a smoke test…",
  icon: FlaskConical,
  run: ({ workspace }) => run(workspace?.id),
});

slots.workspaceMenu.add({
  items: ({ id }) => [{ label: "Run a smoke test…", icon: FlaskConical, run: () => run(id) }],
});

/** The run's own tab asks for itself. */
const unseen = (workspace: string): TestRunSummary[] =>
  needingPerson(workspace).filter(({ id }) => shownRun.value !== id);

slots.workspaceBanners.add({
  when: ({ id }) => unseen(id).length > 0,
  render: ({ id }) =>
    unseen(id).map((run) =>
      banner({
        tone: "attention",
        icon: FlaskConical,
        message: `The smoke test “${run.name}” waits for your ${run.state === "running" ? "check" : "approval"}.`,
        actions: button({ label: "Open the run", small: true, onClick: () => openRunTab(run) }),
      })
    ),
});
