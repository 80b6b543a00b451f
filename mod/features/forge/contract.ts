import { z } from "zod";
import { type Contract, typed } from "../../core/rpc/contract.ts";
import { reference } from "../../core/rpc/schemas.ts";
import { plain } from "../../core/rpc/veil.ts";

export type ForgeKind = "github" | "gitlab" | "gitea" | "bitbucket" | "unknown";

export interface Repository {
  kind: ForgeKind;
  host: string;
  /** On GitLab it may hold slashes. */
  owner: string;
  name: string;
  /** Its home page. */
  url: string;
}

export interface Remote extends Repository {
  /** Git's name for it, such as "origin". */
  remote: string;
}

export interface ProjectForge {
  /** Where pull requests and issues live: in a fork, the upstream. */
  base: Remote;
  /** Where branches are pushed. */
  push: Remote;
  remotes: Remote[];
}

export type ProblemKind =
  | "no-remote"
  | "other-forge"
  | "no-gh"
  | "logged-out"
  | "offline"
  | "rate-limit"
  | "timeout"
  | "server"
  | "partial"
  | "not-found"
  | "rejected";

/** Why the forge gave no answer, or part of one. A `Failure` from the forge has the kind as its `reason`. */
export interface Problem {
  kind: ProblemKind;
  message: string;
  /** When a rate limit ends. */
  retryAt?: number;
}

/** The last answer, which stays while a newer one is on its way or cannot be had. */
export interface Cached<Value> {
  /** Null until the forge has answered once. */
  value: Value | null;
  fetchedAt: number | null;
  isRefreshing: boolean;
  problem: Problem | null;
}

/** A deleted account is null wherever an actor is expected. */
export interface Actor {
  login: string;
  isBot: boolean;
}

export interface Label {
  name: string;
  /** Six hexadecimal digits. */
  color: string;
}

/** A comment on an issue or a pull request. */
export interface Post {
  id: string;
  url: string;
  author: Actor | null;
  /** The author's standing in the repository: owner, member, collaborator, contributor, none and so on. */
  association: string;
  body: string;
  createdAt: number;
  /** The person whose `gh` this is wrote it, or one of their agents did. */
  isMine: boolean;
  /** A maintainer has hidden it. */
  isHidden: boolean;
}

export const MAX_BODY_CHARS = 65_536;
export const bodyText = z.string().max(MAX_BODY_CHARS, "must be at most 65,536 characters");

export const forgeContract = {
  "forge.ofProject": {
    kind: "query",
    summary: "Say which forge and repository a project's remotes name; null when none does",
    access: "anyone",
    input: z.object({ project: reference }),
    output: plain<ProjectForge | null>(),
    topics: ["projects", "forge"],
  },
  "forge.refresh": {
    kind: "action",
    summary: "Ask the forge again for everything that is being watched",
    access: "person",
    input: z.object({}),
    output: typed<void>(),
  },
} as const satisfies Contract;
