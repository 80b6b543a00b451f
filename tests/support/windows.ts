/**
 * The test files that need no POSIX system, and so are all that Windows runs. In one of these, a test that does need
 * one says `needs(POSIX)`.
 */
export const PORTABLE_TESTS = [
  "mod/core/socket/pipe_test.ts",
  "mod/core/windows",
  "tests/windows",
];
