import assert from "node:assert/strict";
import { request } from "node:http";
import { webSocketChannel } from "../../mod/core/rpc/channel.ts";
import { Client } from "../../mod/core/rpc/client.ts";
import { startApp } from "../support/app.ts";
import { needs, POSIX } from "../support/needs.ts";
import { fileText } from "../support/wait.ts";

needs(POSIX).test("an agent reads, and acts on its own workspace and children, and nothing more", async () => {
  await using app = await startApp();
  await app.addProject();
  const start = (name) => app.json(["workspace", "new", "demo", "!hold", "--name", name, "--harness", "scripted"]);
  const [mine, other] = [await start("mine"), await start("other")];
  const shell = await app.call("sessions.startShell", { workspace: "mine" });
  const cleared = { env: { YARDSORT_SESSION_RECORD_ID: undefined, YARDSORT_WORKSPACE_ID: undefined } };
  const inside = (...args) => app.runInside(mine.session.id, args, cleared);

  assert.equal(JSON.parse((await inside("workspace", "list", "--json")).stdout).length, 3);
  const child = JSON.parse(
    (await inside("workspace", "new", "demo", "!hold", "--harness", "scripted", "--json")).stdout,
  );
  assert.equal(child.session.parentId, mine.session.id);
  assert.equal((await inside("run", child.name, "--", "true")).code, 0);
  assert.equal((await inside("stop", child.session.id)).code, 0);

  for (
    const args of [
      ["open", "--print-url"],
      ["stop", other.session.id],
      ["stop", shell.id],
      ["logs", shell.id],
      ["run", "other", "--", "true"],
      ["project", "remove", "demo", "--force"],
      ["daemon", "stop", "--all"],
    ]
  ) {
    const { code, stdout, stderr } = await inside(...args);
    assert.deepEqual([code, stdout], [1, ""], args.join(" "));
    assert.match(stderr, /agent.*ask the person/);
  }

  // Neither a terminal it opens nor an orphan it leaves has more authority than it does.
  const attempt = (name) => `env -u YARDSORT_SESSION_RECORD_ID ys open --print-url >${app.home}/${name} 2>&1`;
  await inside("run", "mine", "--", "sh", "-c", attempt("terminal"));
  await app.agent.exec(mine.session.id, ["sh", "-c", `(${attempt("orphan")} &)`]);
  for (const name of ["terminal", "orphan"]) {
    assert.match(await fileText(`${app.home}/${name}`, "\n"), /agent's terminal/);
  }

  await app.type(shell.id, "ys open --print-url\r");
  await app.waitForText(shell.id, "#ticket=");
});

Deno.test("the web port refuses other pages and hosts, and gives nothing without a ticket", async () => {
  await using app = await startApp();
  const url = new URL((await app.json(["open", "--print-url"])).url);
  assert.equal(url.hostname, "127.0.0.1");
  const status = (path, headers = {}, method = "GET") =>
    new Promise((resolve, reject) =>
      request({ host: url.hostname, port: url.port, path, method, headers, agent: false }, (response) => {
        response.resume().on("end", () => resolve(response.statusCode));
      }).on("error", reject).end()
    );
  const upgrade = {
    connection: "upgrade",
    upgrade: "websocket",
    "sec-websocket-version": "13",
    "sec-websocket-key": "a".repeat(22) + "==",
  };

  const page = await fetch(url);
  await page.body.cancel();
  assert.match(page.headers.get("content-security-policy"), /default-src 'none'; script-src 'self';/);
  const linked = await fetch(url, { headers: { "sec-fetch-site": "cross-site" } });
  await linked.body.cancel();
  assert.equal(linked.headers.get("cross-origin-opener-policy"), "same-origin");
  assert.equal(await status("/", { host: `rebound.example:${url.port}` }), 403);
  assert.equal(await status("/", { origin: "https://page.example" }), 403);
  assert.equal(await status("/", {}, "POST"), 403);
  assert.equal(await status("/ws", { ...upgrade, origin: "https://page.example" }), 403);
  assert.equal(await status("/ws", { ...upgrade, origin: "http://127.0.0.1:1" }), 403);
  assert.equal(await status("/ws", upgrade), 403);
  for (const path of ["/../ui/main.js", "/%2e%2e/ui/main.js", "/..%2fmain.js"]) assert.equal(await status(path), 404);

  async function connect() {
    const socket = new WebSocket(`ws://${url.host}/ws`, { headers: { origin: url.origin } });
    await new Promise((resolve) => socket.onopen = resolve);
    const client = new Client(webSocketChannel(socket), "the daemon");
    app.defer(() => (client.close(), client.closed));
    return client;
  }
  const ticket = url.hash.split("=")[1];
  const [first, second] = [await connect(), await connect()];
  await assert.rejects(first.call("projects.list", {}), { code: "forbidden" });
  await assert.rejects(first.call("login", { token: "guess" }), { code: "forbidden" });
  const { token } = await first.call("login", { ticket });
  await assert.rejects(second.call("login", { ticket }), { code: "forbidden" });

  await app.json(["daemon", "restart"]);
  const again = await connect();
  await again.call("login", { token });
  assert.deepEqual(await again.call("projects.list", {}), []);
});
