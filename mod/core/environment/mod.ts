import { delimiter, isAbsolute, join } from "node:path";
import which from "which";
import { within } from "../app/scheduling.ts";
import { Failure, messageOf } from "../errors/mod.ts";
import { expandHome } from "../files/mod.ts";
import { homeDir } from "../profile/mod.ts";
import { readLoginEnvironment } from "./login_shell.ts";
import { type Variables, withoutMarkers } from "./markers.ts";
import { gitBashCandidates, windowsVariables } from "./windows.ts";

export { loginShell } from "./login_shell.ts";
export { type Variables, withoutMarkers } from "./markers.ts";

const isWindows = Deno.build.os === "windows";

/** How long after asking the login shell a launch stops waiting for it. */
const PATIENCE_MS = 5000;

/** Only variables that say where things are go to disk: any other might be a secret. */
const SAVED = /^(\w*PATH|\w+_(HOME|DIR|ROOT|PREFIX)|LANG|LC_\w+|EDITOR|VISUAL)$/;

/** Where installers put agents, searched last. */
const USUAL_FOLDERS = [".local/bin", ".npm-global/bin", ".bun/bin", ".volta/bin", ".claude/local", ".opencode/bin"];

/** The login shell's environment. While the shell is slow or broken, the last one it gave stands in. */
export class LoginEnvironment {
  readonly #savedFile: string;
  readonly #onChange: () => void;
  readonly #inherited: Variables = withoutMarkers(Deno.env.toObject());
  #variables: Variables;
  #reading: Promise<void> = Promise.resolve();
  #patience: Promise<void> = Promise.resolve();
  /** Why the environment is not the shell's latest, if it is not. */
  problem: string | null = null;

  constructor(savedFile: string, onChange: () => void) {
    this.#savedFile = savedFile;
    this.#onChange = onChange;
    this.#variables = this.#completed({ ...this.#inherited, ...this.#saved() });
  }

  /** The best that is known now. */
  get current(): Readonly<Variables> {
    return this.#variables;
  }

  /** Waits for the login shell, but not for long. */
  async ready(): Promise<Readonly<Variables>> {
    await this.#patience;
    return this.#variables;
  }

  reload(): Promise<void> {
    if (isWindows) return Promise.resolve();
    this.#reading = this.#read();
    this.#patience = within(PATIENCE_MS, this.#reading.then(() => true)).then((answered) => {
      if (!answered) this.#setProblem(`The login shell has taken over ${PATIENCE_MS / 1000} s to start.`);
    });
    return this.#reading;
  }

  /** The absolute path of a program, by what is known now. */
  locate(command: string, path = this.#variables.PATH): string | null {
    return which.sync(expandHome(command), { path, nothrow: true });
  }

  /** Like `locate`, but hears a slow login shell out before giving up. */
  find(command: string, path?: string): Promise<string | null> {
    return this.search(() => this.locate(command, path));
  }

  /** The words that run a script. A team shares its scripts, so they are for bash, whichever shell the person uses. */
  async scriptShell(): Promise<[string, string]> {
    if (!isWindows) return [await this.find("bash") ?? "sh", "-c"];
    const bash = gitBashCandidates(this.locate("git") ?? "").find((path) => this.locate(path));
    if (bash) return [bash, "-c"];
    throw new Failure(
      "Cannot run a script: it needs the bash of Git for Windows; install that, and put git on the PATH.",
    );
  }

  /** Looks for something that depends on the environment, and again once a slow login shell has answered. */
  async search<Found>(look: () => Found): Promise<Found> {
    await this.#patience;
    return look() ?? await this.#reading.then(look);
  }

  async #read(): Promise<void> {
    try {
      this.#variables = this.#completed(withoutMarkers(await readLoginEnvironment(this.#inherited, homeDir())));
      const saved = Object.entries(this.#variables).filter(([name, value]) => SAVED.test(name) && !/:\/\//.test(value));
      await Deno.writeTextFile(this.#savedFile, JSON.stringify(Object.fromEntries(saved)), { mode: 0o600 });
      this.#setProblem(null);
    } catch (error) {
      this.#setProblem(messageOf(error));
    }
  }

  #setProblem(problem: string | null): void {
    this.problem = problem;
    this.#onChange();
  }

  #saved(): Variables {
    try {
      return JSON.parse(Deno.readTextFileSync(this.#savedFile));
    } catch {
      return {};
    }
  }

  #completed(given: Variables): Variables {
    const variables = isWindows ? windowsVariables(given) : given;
    const usual = USUAL_FOLDERS.map((folder) => join(homeDir(), folder));
    const PATH = mergePaths(variables.PATH ?? "", this.#inherited.PATH ?? "", usual);
    const hasLocale = variables.LC_ALL || variables.LC_CTYPE || /\./.test(variables.LANG ?? "");
    const LANG = Deno.build.os === "darwin" ? "en_US.UTF-8" : "C.UTF-8";
    return { ...variables, PATH, ...(hasLocale ? {} : { LANG }) };
  }
}

/**
 * Some login scripts start PATH afresh. What they dropped goes back ahead of the folders both have, which are the
 * system's. Relative entries go, since they would find programs in whichever repository is current.
 */
function mergePaths(login: string, inherited: string, last: string[]): string {
  const [fromLogin, ours] = [login.split(delimiter), inherited.split(delimiter)];
  const firstShared = fromLogin.findIndex((folder) => ours.includes(folder));
  const dropped = ours.filter((folder) => !fromLogin.includes(folder));
  const merged = fromLogin.toSpliced(firstShared < 0 ? fromLogin.length : firstShared, 0, ...dropped);
  return [...new Set([...merged, ...last])].filter(isAbsolute).join(delimiter);
}
