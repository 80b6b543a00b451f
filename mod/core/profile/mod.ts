// On the start-up path of `ys` and the hook, so it imports no `node:` module, not even `node:path`.
import { Failure, messageOf } from "../errors/mod.ts";

/** Where one user's Yardsort keeps its files. */
export interface Profile {
  dataDir: string;
  settingsFile: string;
  /** False when `--data-dir` or `YARDSORT_DATA_DIR` chose the folder, which then holds the settings too. */
  isDefault: boolean;
}

export type Service = "daemon" | "keeper";

const isWindows = Deno.build.os === "windows";
const SEPARATOR = isWindows ? "\\" : "/";

export function homeDir(): string {
  const home = Deno.env.get(isWindows ? "USERPROFILE" : "HOME");
  if (!home) throw new Failure("Cannot find your home folder: HOME is not set; set it and try again.");
  return home;
}

export function expandHome(path: string): string {
  return path.replace(/^~(?=$|[\\/])/, homeDir);
}

export function absolutePath(path: string): string {
  const isAbsolute = isWindows ? /^([a-z]:)?[\\/]/i.test(path) : path.startsWith("/");
  return isAbsolute ? path : Deno.cwd() + SEPARATOR + path;
}

/** Takes `--data-dir` out of a role's arguments and finds the profile. Arguments after `--` are left alone. */
export function profileFromArgs(args: string[]): { profile: Profile; rest: string[] } {
  const index = args.findIndex((arg) => arg === "--" || /^--data-dir(=|$)/.test(arg));
  const flag = args[index];
  if (flag === undefined || flag === "--") return { profile: findProfile(), rest: args };
  const isJoined = flag.includes("=");
  const folder = isJoined ? flag.slice(flag.indexOf("=") + 1) : args[index + 1];
  if (!folder) throw new Failure("--data-dir needs a folder.", { code: "usage" });
  return { profile: findProfile(folder), rest: args.toSpliced(index, isJoined ? 1 : 2) };
}

export function findProfile(chosen = Deno.env.get("YARDSORT_DATA_DIR")): Profile {
  if (chosen) {
    const dataDir = absolutePath(expandHome(chosen));
    return { dataDir, settingsFile: `${dataDir}${SEPARATOR}settings.toml`, isDefault: false };
  }
  const [data, config] = usualFolders();
  return {
    dataDir: [data, "yardsort"].join(SEPARATOR),
    settingsFile: [config, "yardsort", "settings.toml"].join(SEPARATOR),
    isDefault: true,
  };
}

function usualFolders(): [data: string, config: string] {
  if (Deno.build.os === "linux") {
    return [
      Deno.env.get("XDG_DATA_HOME") || `${homeDir()}/.local/share`,
      Deno.env.get("XDG_CONFIG_HOME") || `${homeDir()}/.config`,
    ];
  }
  const folder = isWindows
    ? Deno.env.get("APPDATA") || `${homeDir()}\\AppData\\Roaming`
    : `${homeDir()}/Library/Application Support`;
  return [folder, folder];
}

/** The arguments that give another role this same profile. */
export function profileArgs(profile: Profile): string[] {
  return profile.isDefault ? [] : ["--data-dir", profile.dataDir];
}

export function dataPath(profile: Profile, ...names: string[]): string {
  return [profile.dataDir, ...names].join(SEPARATOR);
}

/** Makes an owner-only folder under the data folder, or the data folder itself, and returns its path. */
export function ensureDataFolder(profile: Profile, ...names: string[]): string {
  const folder = dataPath(profile, ...names);
  try {
    Deno.mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (cause) {
    throw new Failure(`Cannot make the data folder "${folder}": ${messageOf(cause)}; choose another with --data-dir.`, {
      cause,
    });
  }
  return folder;
}

export function socketAddress(profile: Profile, service: Service): string {
  return dataPath(profile, "run", `${service}.sock`);
}

/** A short stable name for a path (64-bit FNV-1a). */
export function pathTag(path: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const character of path) hash = BigInt.asUintN(64, (hash ^ BigInt(character.codePointAt(0)!)) * 0x100000001b3n);
  return hash.toString(36);
}
