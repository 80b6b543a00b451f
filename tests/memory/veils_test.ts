import assert from "node:assert/strict";
import { FEATURES } from "../../mod/roles/daemon/features.ts";

const operations = Object.fromEntries(FEATURES.flatMap((feature) => Object.entries(feature.operations)));

function shown(name, answer, reads) {
  const sight = {
    sessionId: "onlooker",
    reachesAll: reads,
    readsSession: () => reads,
    readsTask: () => reads,
    readsRun: () => reads,
    readsProject: () => reads,
    censored: (_session, value) => value,
    quoted: (_session, text) => reads ? text : null,
  };
  return operations[name].output.veil(answer, sight);
}

Deno.test("every operation that an agent may call says what an agent is shown", () => {
  const silent = Object.entries(operations)
    .filter(([, { access, output }]) => access !== "person" && access !== "window" && !output.veil);
  assert.deepEqual(silent.map(([name]) => name), []);
});

Deno.test("a veil hides every quotation in its answer, and nothing from an agent that may read them", () => {
  const said = "Okapi";
  const session = { kind: "agent", harness: "claude", title: said, statusText: said };
  const workspace = { name: "api", task: said };
  const stop = { kind: "question", reason: said, questions: [{ question: said }] };
  const summary = { title: "Paging", waitingFor: said, stop };
  const job = { ...summary, answers: [{ answer: said }], steps: [{ title: "Review", detail: said }] };
  const fire = { runId: "run", state: "failed", reason: said };
  const automation = { ownerId: "other", rule: {}, name: said, target: { kind: "prompt", text: said }, lastFire: fire };
  const answers = {
    "conversations.list": [session],
    "teams.list": [session],
    "coordinator.get": { session, requests: [{ details: [["prompt", said]] }] },
    "tasks.start": { ...workspace, session },
    "workspaces.forkPoint": { source: workspace },
    "trash.list": [workspace],
    "trash.diskUse": [workspace],
    "races.get": { task: said, entrants: [{ sessionId: "other" }] },
    "features.list": [summary],
    "features.get": job,
    "features.report": [{ title: "Paging", stops: [said] }],
    "features.analysis": summary,
    "plans.list": [summary],
    "plans.get": job,
    "schedules.get": automation,
    "schedules.fires": [fire],
    "triggers.list": [automation],
    "triggers.fires": [fire],
    "inbox.list": [
      { target: { view: "workflows", params: { run: "run" } }, title: said, body: said },
      { target: { view: "automations", params: { id: "nightly" } }, title: said, body: said },
    ],
    "workflows.runs": [{ error: said }],
    "workflows.getRun": {
      error: said,
      inputs: { task: said },
      steps: [{ outputs: { summary: said }, detail: said, notes: [said] }],
      pendingApprovals: [{ prompt: said }],
      pendingQuestions: [{ questions: [said] }],
      decisions: [{ feedback: said }],
      reports: [{ body: said }],
      artifacts: [{ text: said }],
    },
  };
  for (const [name, answer] of Object.entries(answers)) {
    assert.doesNotMatch(JSON.stringify(shown(name, answer, false)), /Okapi/, name);
    assert.deepEqual(shown(name, answer, true), answer, name);
  }
});
