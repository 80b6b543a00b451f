import { formatDuration, oneLine } from "../../core/text/mod.ts";
import type { TestStep } from "./model.ts";

export function durationInWords(ms: number): string {
  return ms < 59_950 ? `${Number((ms / 1000).toFixed(1))}s` : formatDuration(Math.round(ms / 1000) * 1000);
}

/** With its templates as written. */
export function stepInWords(step: TestStep): string {
  return oneLine(phrase(step), 300);
}

function phrase(step: TestStep): string {
  switch (step.action) {
    case "run":
      return ["Run", step.program, ...step.args].join(" ");
    case "start":
      return ["Start", step.program, ...step.args].join(" ");
    case "shell":
      return `In a shell: ${step.line}`;
    case "wait_for":
      return ["Wait for", step.on, step.target, ...step.args].join(" ");
    case "http":
      return `${step.method.toUpperCase()} ${step.url}`;
    case "browser":
      return `In a browser: ${step.do.map(({ verb, target }) => `${verb.replace("_", " ")} ${target}`).join(", ")}`;
    case "manual":
      return `Ask you: ${step.prompt}`;
  }
}
