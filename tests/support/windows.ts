/**
 * The test files that need no POSIX system, and so are all that Windows runs. In one of these, a test that does need
 * one says `needs(POSIX)`.
 */
export const PORTABLE_TESTS = [
  "mod/core/environment/windows_test.ts",
  "mod/core/socket/pipe_test.ts",
  "mod/core/windows",
  "tests/changes/hunks_test.ts",
  "tests/conversations/resume_test.ts",
  "tests/daemon/authority_test.ts",
  "tests/daemon/database_test.ts",
  "tests/daemon/restart_test.ts",
  "tests/landing/base_test.ts",
  "tests/lifecycle/manage_test.ts",
  "tests/mcp/server_test.ts",
  "tests/memory/memory_test.ts",
  "tests/outlines/index_test.ts",
  "tests/windows",
];
