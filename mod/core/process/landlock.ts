// Linux's Landlock, for what mounts cannot express: a folder in which only plain files and folders can be made.
import { closeSync, constants, openSync } from "node:fs";

const [CREATE_RULESET, ADD_RULE, RESTRICT_SELF] = [444n, 445n, 446n];
const [ASK_VERSION, PATH_BENEATH] = [1n, 1n];
/** Making devices, sockets, pipes and symbolic links. */
const MAKE_SPECIAL = (1n << 6n) | (1n << 9n) | (1n << 10n) | (1n << 11n) | (1n << 12n);
/** Moving a file to another folder, which the first version of Landlock always forbids. */
const REFER = 1n << 13n;

const openLibc = () =>
  Deno.dlopen("libc.so.6", {
    syscall: { parameters: ["i64", "i64", "i64", "i64", "i64"], result: "i64" },
    execv: { parameters: ["buffer", "buffer"], result: "i32" },
  }).symbols;
let libc: ReturnType<typeof openLibc> | undefined;

const addressOf = (buffer: BufferSource): bigint => Deno.UnsafePointer.value(Deno.UnsafePointer.of(buffer));

function syscall(number: bigint, ...args: (bigint | BigUint64Array<ArrayBuffer>)[]): bigint {
  const [a = 0n, b = 0n, c = 0n, d = 0n] = args.map((arg) => typeof arg === "bigint" ? arg : addressOf(arg));
  return (libc ??= openLibc()).syscall(number, a, b, c, d);
}

export function hasLandlock(): boolean {
  return syscall(CREATE_RULESET, 0n, 0n, ASK_VERSION) >= 2n;
}

/** Replaces this process with `argv`, which can make links and pipes only in `folders`. Its first word is a path. */
export function execWithLinksOnlyIn(folders: string[], argv: string[]): never {
  const ruleset = syscall(CREATE_RULESET, BigUint64Array.of(MAKE_SPECIAL | REFER), 8n);
  const allow = (folder: string, access: bigint): boolean => {
    const descriptor = openSync(folder, constants.O_DIRECTORY);
    const result = syscall(ADD_RULE, ruleset, PATH_BENEATH, BigUint64Array.of(access, BigInt(descriptor)));
    closeSync(descriptor);
    return result === 0n;
  };
  const isReady = ruleset >= 0n && allow("/", REFER) && folders.every((folder) => allow(folder, MAKE_SPECIAL));
  if (!isReady || syscall(RESTRICT_SELF, ruleset) !== 0n) throw new Error("the kernel refused the Landlock rules");
  const words = argv.map((word) => new TextEncoder().encode(`${word}\0`));
  libc!.execv(words[0]!, BigUint64Array.of(...words.map(addressOf), 0n));
  throw new Error(`"${new TextDecoder().decode(words[0]!.subarray(0, -1))}" cannot be run`);
}
