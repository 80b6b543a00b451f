import type { ForgeKind, Repository } from "./contract.ts";

export interface Address {
  host: string;
  owner: string;
  name: string;
  /** Where its pages are served. */
  origin: string;
  isSsh: boolean;
}

const HOST = /^[a-z0-9][a-z0-9._-]*$/;
const SEGMENT = /^(?!\.+$)[\w.~-]+$/;
const KIND_BY_NAME: [RegExp, ForgeKind][] = [
  [/^github\.com$|\.ghe\.com$/, "github"],
  [/(^|\.)gitlab\./, "gitlab"],
  [/(^|\.)(gitea|forgejo|codeberg)\./, "gitea"],
  [/^bitbucket\.org$/, "bitbucket"],
];

/** Reads an https, ssh or `user@host:path` remote. A password in it is dropped. */
export function parseRemoteUrl(text: string): Address | undefined {
  const url = URL.parse(text.replace(/^((?:[^@/:]+@)?[^@/:]{2,}):(?!\/\/)\/?/, "ssh://$1/"));
  if (!url || !/^(https?|git|(git\+)?ssh):$/.test(url.protocol)) return undefined;
  const segments = url.pathname.replace(/(\.git)?(?<!\/)\/*$/, "").split("/").slice(1);
  const host = canonicalHost(url.hostname);
  if (!HOST.test(host) || segments.length < 2 || !segments.every((segment) => SEGMENT.test(segment))) return undefined;
  const isWeb = url.protocol.startsWith("http");
  return {
    host,
    owner: segments.slice(0, -1).join("/"),
    name: segments.at(-1)!,
    origin: isWeb && url.port ? url.origin : `https://${host}`,
    isSsh: url.protocol.includes("ssh"),
  };
}

export function canonicalHost(host: string): string {
  return host.toLowerCase().replace(/^(www|ssh|altssh)\.(?=(github\.com|gitlab\.com|bitbucket\.org)$)/, "");
}

export function kindByName(host: string): ForgeKind | undefined {
  return KIND_BY_NAME.find(([pattern]) => pattern.test(host))?.[1];
}

/** The same for every spelling of one repository. */
export function repositoryKey({ host, owner, name }: Pick<Repository, "host" | "owner" | "name">): string {
  return `${host}/${owner}/${name}`.toLowerCase();
}
