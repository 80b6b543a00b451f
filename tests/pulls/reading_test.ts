import assert from "node:assert/strict";
import { join } from "node:path";
import { githubTest } from "../support/github/mod.ts";
import { addPullRow, addReview, setCheck } from "../support/github/pulls.ts";
import { eventually } from "../support/wait.ts";
import { assertRefused, DEMO, startDemo } from "./_setup.ts";

const numbers = (pulls: { number: number }[]) => pulls.map(({ number }) => number).sort((a, b) => a - b);
const EAGER = "[forge]\npoll_seconds = 1\n";

githubTest("a long list is paged, says that it is cut, filters, and is searched past its end", async () => {
  await using demo = await startDemo({ host: "code.example.test", settings: "[pulls]\nmax_open = 100\n" });
  const { app, github, repo } = demo;
  const add = (fields = {}) => addPullRow(github, repo, { author: "contributor", ...fields });
  add({ title: "The needle" });
  for (let count = 0; count < 120; count++) add();
  const [gone, bot, mine, waiting, disputed] = [
    add({ author: null, isDraft: true, title: "-rf \x1b]0;title\x07\u202e\nnext" }),
    add({ author: "updater[bot]", mergeable: "CONFLICTING" }),
    add({ author: "me" }),
    add({ reviewers: ["me"] }),
    add(),
  ];
  add({ state: "MERGED" });
  for (const conclusion of ["SUCCESS", "CANCELLED", "SKIPPED", null]) {
    setCheck(github, mine, `${conclusion}`, conclusion);
  }
  addReview(github, disputed, { author: "me", state: "APPROVED" });
  addReview(github, disputed, { author: "reviewer", state: "CHANGES_REQUESTED" });
  addReview(github, disputed, { author: "reviewer", state: "COMMENTED" });

  const { stdout, stderr } = await app.run(["pr", "list"]);
  assert.match(stderr, /100 most recently updated of 126 open/);
  assert.equal(stdout.trimEnd().split("\n").length, 101);
  assert.doesNotMatch(stdout.replaceAll("\n", ""), /[\p{Cc}\u202e]/u);
  assert.deepEqual(github.requests.map(({ host }) => host), Array(3).fill("code.example.test"));

  const list = (...flags: string[]) => app.json(["pr", "list", ...flags]);
  const all = await list();
  const row = ({ number }: Record<string, number>) => all.find((pull: { number: number }) => pull.number === number);
  assert.deepEqual([row(gone).author, row(gone).attention], [null, []]);
  assert.deepEqual([row(bot).author, row(bot).attention], [{ login: "updater", isBot: true }, [
    "conflicts",
    "unreviewed",
  ]]);
  assert.deepEqual(row(mine).checkCounts, { passed: 1, failed: 1, pending: 1, skipped: 1 });
  assert.deepEqual(numbers(await list("--reviews", "changes")), [disputed.number]);
  assert.deepEqual(numbers(await list("--reviews", "awaiting-me")), [waiting.number]);
  assert.deepEqual(
    numbers(await list("--reviews", "not-by-me", "--no-drafts", "--limit", "3")),
    [121, bot.number, waiting.number],
  );
  assert.equal(github.requests.length, 3, "a fresh cache answers");
  assert.deepEqual(numbers(await list("--author", "@me")), [mine.number]);
  assert.deepEqual(numbers(await list("--search", "needle")), [1]);
});

githubTest("each kind of trouble says which it is, and the last list stays", async () => {
  await using demo = await startDemo({ settings: EAGER });
  const { app, github, repo, project } = demo;
  const show = ["pr", "show", "1", ...DEMO];
  await assertRefused(app, show, /Could not resolve to a PullRequest/);
  const liftFirst = github.fail({ status: 502 });
  await assertRefused(app, ["pr", "list", "--json"], /HTTP 502/);
  liftFirst();
  assert.deepEqual(await app.json(["pr", "list"]), []);
  setCheck(github, addPullRow(github, repo), "test", "SUCCESS");

  async function expectProblem(kind: string | undefined, cause: () => unknown) {
    await cause();
    const read = () => app.call("pulls.list", {});
    const list = await eventually(
      `${kind}`,
      read,
      ({ projects, pulls }) => projects[0]!.problem?.kind === kind && pulls.length,
    );
    assert.deepEqual(numbers(list.pulls), [1]);
  }
  await expectProblem("partial", () => github.fail({ field: "Commit.statusCheckRollup", times: 1 }));
  await expectProblem("server", () => github.fail({ status: 502, times: 1 }));
  await expectProblem("logged-out", () => github.fail({ status: 401, times: 1 }));
  await expectProblem("offline", () => github.goOffline());
  github.goOnline();
  await expectProblem("logged-out", () => github.logOut());
  await github.logIn();
  await expectProblem("no-gh", () => Deno.rename(join(app.bin, "gh"), join(app.bin, "away")));
  await Deno.rename(join(app.bin, "away"), join(app.bin, "gh"));
  await app.writeSettings(`${EAGER}timeout_seconds = 1\n`);
  const answer = github.fail({ hold: new Promise(() => {}) });
  await expectProblem("timeout", () => {});
  answer();
  await app.writeSettings(EAGER);
  await expectProblem(undefined, () => {});

  await expectProblem("rate-limit", () => github.fail({ rateLimit: 600, times: 1 }));
  const sent = github.requests.length;
  await assertRefused(app, ["pr", "close", "1", "--yes", ...DEMO], /rate limit on github.com is used up/);
  assert.equal(github.requests.length, sent);

  await app.git(project.path, "remote", "set-url", "origin", "https://gitlab.com/acme/demo.git");
  await assertRefused(app, ["pr", "list"], /acme\/demo is on GitLab/);
  assert.equal((await app.json(["workspace", "new", "demo", "Unaffected", "--no-agent"])).state, "ready");
});

githubTest("a watched list opens from the last daemon's cache, then follows the forge", async () => {
  await using demo = await startDemo({ settings: EAGER });
  const { app, github, repo } = demo;
  addPullRow(github, repo);
  await app.json(["pr", "list"]);
  await app.killDaemon();
  addPullRow(github, repo);
  const slow = Promise.withResolvers();
  github.fail({ hold: slow.promise, times: 1 });
  const cached = await app.until("pulls.list", {}, () => true);
  assert.deepEqual([numbers(cached.pulls), cached.projects[0]!.isRefreshing], [[1], true]);
  slow.resolve(null);
  await app.until("pulls.list", {}, ({ pulls }) => {
    if (pulls.length === 2 && repo.pullRequests.length === 2) addPullRow(github, repo);
    return pulls.length === 3;
  });
});

githubTest("a pull request of another repository is tracked once, and untracked", async () => {
  await using demo = await startDemo();
  const { app, github, repo } = demo;
  const [own, other] = [addPullRow(github, repo), addPullRow(github, await github.addRepo("Acme/Library"))];
  const here = ["--workspace", "local"];
  await app.json(["pr", "track", other.url, ...here]);
  await app.json(["pr", "track", `${other.url.toLowerCase()}/files#top`, ...here]);
  assert.deepEqual((await app.json(["pr", "tracked", ...here])).map(({ pull }: typeof own) => pull.url), [other.url]);
  await assertRefused(app, ["pr", "track", own.url, ...here], /one of demo's own/);
  await assertRefused(app, ["pr", "track", ...here, "--", "--upload-pack=x"], /not a pull request's address/);
  await app.json(["pr", "untrack", other.url, ...here]);
  assert.deepEqual(await app.json(["pr", "tracked", ...here]), []);
});

githubTest(
  "a poll of a long list reads its top and keeps the rest, and checks are read past their first page",
  async () => {
    await using demo = await startDemo({ settings: "[pulls]\nmax_open = 300\n", agent: false });
    const { app, github, repo } = demo;
    const [oldest, second] = Array.from({ length: 260 }, () => addPullRow(github, repo));
    await app.until("pulls.list", {}, ({ pulls, projects }) => pulls.length === 260 && !projects[0]!.isRefreshing);
    github.change(oldest!, { state: "CLOSED", closed: true, closedAt: github.now() });
    const before = github.requests.length;
    let refreshing: Promise<unknown> | undefined;
    const { pulls } = await app.until("pulls.list", {}, ({ pulls }) => {
      refreshing ??= app.call("forge.refresh", {});
      return pulls.some(({ state }) => state === "closed");
    });
    await refreshing;
    assert.equal(pulls.filter(({ state }) => state === "open").length, 259);
    const pages = github.requests.slice(before).map(({ query, variables }) => query + JSON.stringify(variables));
    assert.equal(new Set(pages).size, 5);

    for (let count = 0; count < 130; count++) setCheck(github, second!, `job ${count}`, "SUCCESS");
    assert.equal((await app.json(["pr", "show", "2", ...DEMO])).checks.length, 130);
  },
);
