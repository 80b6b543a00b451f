import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { cp } from "node:fs/promises";
import { join } from "node:path";
import { manifestName, newKeyPair, sha256, signManifest } from "../../mod/features/install/manifest.ts";
import { TARGET } from "../../mod/features/install/release.ts";
import { startApp, writeFiles } from "../support/app.ts";
import { findProgram, LINUX, needs } from "../support/needs.ts";
import { ROOT } from "../support/paths.ts";
import { gone, Running } from "../support/processes.ts";

const asDeveloper = (argv, { cwd = ROOT, env = {} } = {}) =>
  new Running(argv, { cwd, env: { ...Deno.env.toObject(), ...env } }).output();

/** Someone who is not root, and has neither Deno nor Node on the PATH. */
async function newUser(app) {
  const bin = join(app.root, "plain");
  await Deno.mkdir(bin);
  for (const name of ["git", "sh", "cat", "env", "tar", "gzip", "ps", "dirname", "readlink", "setpriv"]) {
    await Deno.symlink(`/usr/bin/${name}`, join(bin, name));
  }
  const isRoot = Deno.uid() === 0;
  const env = { PATH: bin, SHELL: "/bin/sh", DENO_DIR: undefined };
  await Deno.remove(join(app.home, ".profile"));
  if (isRoot) await app.spawn(["chown", "-Rh", "65534", app.root]).output();
  const spawn = (...argv) =>
    app.spawn([...isRoot ? ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"] : [], ...argv], { env });
  const ys = (prefix) => async (...args) => JSON.parse(await spawn(`${prefix}/bin/ys`, "--json", ...args).output());
  return { spawn, ys };
}

/** Publishes an unpacked release again, as one built a second later. */
async function publishNewer(folder, out, privateKey) {
  const stamp = /(version:\s*"[^"]+",\s*builtAt:\s*)/;
  for (const { name } of Deno.readDirSync(`${folder}/app`).filter(({ name }) => name.endsWith(".js"))) {
    const code = await Deno.readTextFile(`${folder}/app/${name}`);
    if (stamp.test(code)) await Deno.writeTextFile(`${folder}/app/${name}`, code.replace(stamp, "$1 1000+"));
  }
  const release = JSON.parse(await Deno.readTextFile(`${folder}/release.json`));
  release.builtAt += 1000;
  await Deno.writeTextFile(`${folder}/release.json`, JSON.stringify(release));
  await asDeveloper(["tar", "-I", "gzip -1", "-cf", `${out}/newer.tar.gz`, "-C", join(folder, ".."), "yardsort"]);
  const bytes = await Deno.readFile(`${out}/newer.tar.gz`);
  const manifest = { ...release, target: TARGET, archive: "newer.tar.gz", size: bytes.length, sha256: sha256(bytes) };
  await Deno.writeTextFile(`${out}/${manifestName(TARGET)}`, await signManifest(manifest, privateKey));
}

needs(LINUX, "dpkg", "setpriv").test(
  "the archive installs, updates under a running agent, rolls back and uninstalls",
  async () => {
    await using app = await startApp({ agent: false });
    const out = join(app.root, "packages");
    const keys = await newKeyPair();
    // Compressing Deno well would take most of this test's time.
    await app.addProgram("gzip", `exec ${findProgram("gzip")} -1 "$@"`);
    await asDeveloper([Deno.execPath(), "run", "-A", "scripts/package.ts", "--portable", "--out", out], {
      env: { YARDSORT_SIGNING_KEY: keys.privateKey, PATH: `${app.bin}:${Deno.env.get("PATH")}` },
    });
    const dpkg = `PATH="$PATH:/usr/sbin:/sbin" dpkg --root="$PWD/deb" --log=/dev/null --force-depends,not-root`;
    await asDeveloper(["sh", "-c", `sha256sum -c SHA256SUMS-* && tar -xzf *.tar.gz && mkdir deb && ${dpkg} -i *.deb`], {
      cwd: out,
    });
    assert.match(await Deno.readTextFile(`${out}/deb/usr/bin/ys`), /exec '\/usr\/lib\/yardsort\/deno' /);
    assert.match(await asDeveloper([`${out}/deb/usr/lib/yardsort/yardsort`, "--version"]), /^\d+\.\d+/);
    assert.equal(
      await asDeveloper(["sh", "-c", `${dpkg} -P yardsort >&2 && find deb -path 'deb/usr*'`], { cwd: out }),
      "",
    );
    assert.match(await Deno.readTextFile(`${out}/yardsort/THIRD-PARTY-LICENSES.txt`), /^@xterm\/xterm [^]*^lit-html /m);

    const requests = [];
    let tamper = (bytes) => bytes;
    await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async ({ url }) => {
      requests.push(url);
      return new Response(tamper(await Deno.readFile(out + new URL(url).pathname), url));
    });
    await app.writeSettings(
      `[updates]\nurl = "http://127.0.0.1:${server.addr.port}"\npublic_key = "${keys.publicKey}"`,
    );
    const user = await newUser(app);
    const prefix = join(app.home, "my apps");
    const ys = user.ys(prefix);
    const install = (where) => user.spawn(`${out}/yardsort/yardsort`, "install", "--prefix", where);
    await writeFiles(app.home, { "taken/bin/ys": "#!/bin/sh\n" });
    assert.match((await install(join(app.home, "taken")).result()).stderr, /bin\/ys" is another program/);
    assert.match(await install(prefix).output(), /portable/);
    assert.match(
      await Deno.readTextFile(`${prefix}/share/applications/yardsort-window.desktop`),
      /^Exec=".*my apps\/bin\/yardsort"$/m,
    );

    await ys("project", "create", "demo");
    const { id, pid } = await ys("run", "local", "--", "cat");
    const before = await ys("daemon", "status");
    assert.deepEqual(requests, []);
    assert.equal((await ys("update")).available, null);

    await publishNewer(`${out}/yardsort`, out, keys.privateKey);
    const refusal = async () => (await user.spawn(`${prefix}/bin/ys`, "update").result()).stderr;
    tamper = (bytes) => new TextDecoder().decode(bytes).replace("newer.tar", "other.tar");
    assert.match(await refusal(), /not signed with your key/);
    tamper = (bytes, url) => url.endsWith(".gz") ? bytes.fill(0, 99, 999) : bytes;
    assert.match(await refusal(), /not what was signed/);
    tamper = (bytes) => bytes;
    await ys("update");
    assert.deepEqual((await ys("session", "list")).map((session) => session.pid), [pid]);
    assert.equal((await ys("daemon", "status")).builtAt, before.builtAt + 1000);

    await ys("update", "--rollback");
    assert.deepEqual((await ys("session", "list")).map((session) => session.pid), [pid]);
    assert.equal((await ys("daemon", "status")).builtAt, before.builtAt);

    assert.match((await user.spawn(`${prefix}/bin/ys`, "uninstall").result()).stderr, /while terminals run/);
    await ys("stop", id);
    await ys("uninstall");
    await gone(before.keeperPid);
    assert.equal(await asDeveloper(["find", prefix, "-type", "f"]), "");
    assert(existsSync(`${app.dataDir}/yardsort.db`));
  },
);

needs(LINUX, "setpriv").test("deno task install works from a clone, and needs nothing of it afterwards", async () => {
  await using app = await startApp({ agent: false });
  const [clone, prefix] = [join(app.root, "clone"), join(app.home, ".local")];
  await asDeveloper(["git", "clone", "--quiet", "--depth=1", `file://${ROOT}`, clone]);
  await asDeveloper([Deno.execPath(), "task", "install", "--portable", "--prefix", prefix], { cwd: clone });
  await Deno.remove(clone, { recursive: true });

  const ys = (await newUser(app)).ys(prefix);
  await ys("project", "create", "demo");
  const { id } = await ys("run", "local", "--", "git", "branch", "--show-current");
  await ys("wait", id);
  assert.equal((await ys("logs", id)).text, "main");
  await cp(join(ROOT, "main.ts"), join(app.home, "a.ts"));
  assert.equal((await ys("index", "a.ts")).language, "TypeScript");
});
