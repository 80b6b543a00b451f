import { z } from "zod";
import { projectSection } from "../settings/mod.ts";

const count = (fallback: number, least: number, title: string, description: string): z.ZodDefault<z.ZodInt> =>
  z.int().min(least, `must be at least ${least}`).max(20, "must be at most 20").default(fallback)
    .meta({ title, description });

export const pipelineSettings = projectSection({
  key: "features",
  title: "Features",
  schema: z.object({
    at_once: count(2, 1, "Queued features at once", "How many features the queue keeps at work."),
    min_free_gb: z.number().min(0, "must not be negative").default(15)
      .meta({ title: "Free disk space", description: "In GB. With less, the queue starts no feature." }),
    review_rounds: count(5, 1, "Review rounds", "The most reviews before a feature or plan stops."),
    sessions: count(4, 1, "Implementer sessions", "The most sessions that one piece of work may take."),
    repairs: count(3, 0, "Repairs", "How often an agent may repair failing checks."),
    flaky_verifications: count(3, 0, "Flaky verifications", "How often a result may differ on a second try."),
    retries: count(3, 0, "Retries", "How often an agent that crashes is started again."),
    retry_wait_seconds: z.number().min(0, "must not be negative").max(3600, "must be at most 3600").default(120)
      .meta({ title: "Wait before a retry", description: "In seconds. It doubles each time." }),
    time_limit_minutes: z.number().positive("must be above 0").default(240)
      .meta({ title: "Time limit", description: "Minutes after which the agent at work is stopped." }),
    cost_limit_dollars: z.number().positive("must be above 0").default(50)
      .meta({ title: "Cost limit", description: "Dollars, at list prices, after which the agent at work is stopped." }),
  }),
});

export type Limits = ReturnType<typeof pipelineSettings.read>;
