export { git, type GitHost, gitLine, type GitOptions, gitReason, tryGit, tryGitLine } from "./run.ts";
export { listWorktrees, readHeadBranch, type Worktree } from "./worktrees.ts";
export { listBranches, type Ref, resolveCommit } from "./refs.ts";
export { OLDEST_GIT, readGitVersion } from "./version.ts";
export { repositoryQueue } from "./queue.ts";
export { identityFor } from "./identity.ts";
