// Windows has named pipes for sockets. Any user may take a pipe name that is free, so a listener picks a random one
// and leaves it in a file at the address. A lock beside that file says that the name is still the listener's.

/** Where a new listener should listen. */
export function newPipeName(): string {
  return `\\\\.\\pipe\\yardsort-${crypto.randomUUID()}`;
}

const openLock = (address: string): Promise<Deno.FsFile> => Deno.open(`${address}.lock`, { create: true, write: true });

/** Leads clients of `address` to the pipe until the result is closed, or this process ends. */
export async function publishPipe(address: string, name: string): Promise<{ close(): void }> {
  await Deno.writeTextFile(address, name);
  const lock = await openLock(address);
  await lock.lock(true);
  return {
    close() {
      // Closing alone can leave the lock held for a moment, as by a child that is being started.
      lock.unlockSync();
      lock.close();
    },
  };
}

export async function findPipe(address: string): Promise<string> {
  using lock = await openLock(address);
  if (await lock.tryLock(false)) throw new Deno.errors.ConnectionRefused(`Nothing listens at ${address}`);
  return await Deno.readTextFile(address);
}
