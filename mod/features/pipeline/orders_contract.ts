// The ways in which the person can take a feature off its usual course.
import { z } from "zod";
import { argumentText } from "../../core/rpc/schemas.ts";

export const reasonText = argumentText.trim().min(1, "must not be empty").max(2000, "must be at most 2,000 characters");

export const waiverGround = z.enum(["not-applicable", "risk-accepted"]);

export interface Waiver {
  ground: z.output<typeof waiverGround>;
  reason: string;
}

/** As `ys feature run` takes them. */
export const shortcuts = z.object({
  implemented: z.boolean().optional(),
  partial: z.boolean().optional(),
  noReview: reasonText.optional(),
});
export type Shortcuts = z.output<typeof shortcuts>;

export type Order =
  | { kind: "implemented" | "partial" }
  | { kind: "no-review"; reason: string }
  | { kind: "waiver"; finding: string; waiver: Waiver };
