const isMac = Deno.build.os === "darwin";

// Deno cannot read or write a descriptor it did not open, and node-pty's own streams lose input and last output.
export const libc = Deno.dlopen(isMac ? "libSystem.B.dylib" : "libc.so.6", {
  open: { parameters: ["buffer", "i32"], result: "i32" },
  close: { parameters: ["i32"], result: "i32" },
  // Counts are far below 2 GiB, and 32-bit results need no BigInt.
  read: { parameters: ["i32", "buffer", "usize"], result: "i32" },
  write: { parameters: ["i32", "buffer", "usize"], result: "i32" },
  pipe: { parameters: ["buffer"], result: "i32" },
  ioctl: { parameters: ["i32", "usize"], result: "i32" },
  poll: { parameters: ["buffer", "usize", "i32"], result: "i32" },
  sleepInBackground: { name: "usleep", parameters: ["u32"], result: "i32", nonblocking: true },
  pollInBackground: { name: "poll", parameters: ["buffer", "usize", "i32"], result: "i32", nonblocking: true },
}).symbols;

export function read(fd: number, into: Uint8Array): number {
  return libc.read(fd, into as Uint8Array<ArrayBuffer>, BigInt(into.length));
}

export function write(fd: number, bytes: Uint8Array): number {
  return libc.write(fd, bytes as Uint8Array<ArrayBuffer>, BigInt(bytes.length));
}

/** Keeps every open descriptor from children. On Linux node-pty can miss those after a gap in the numbers. */
export function closeAllOnExec(): void {
  const FIOCLEX = 0x5451n;
  if (isMac) return;
  for (const { name } of Deno.readDirSync("/proc/self/fd")) if (Number(name) > 2) libc.ioctl(Number(name), FIOCLEX);
}

/** Opens a terminal device without blocking, making it ours or passing it to children. */
export function openDevice(path: string): number {
  const [O_RDWR, O_NONBLOCK, O_NOCTTY, O_CLOEXEC] = isMac ? [2, 4, 0x20000, 0x1000000] : [2, 0x800, 0x100, 0x80000];
  return libc.open(new TextEncoder().encode(`${path}\0`), O_RDWR | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
}
