export interface Memory<Value> {
  (key: string, compute: () => Promise<Value>): Promise<Value>;
  forget(key: string): void;
}

/** Keeps the `size` most recently used answers to questions whose answer never changes. Failures are not kept. */
export function remembered<Value>(size: number): Memory<Value> {
  const known = new Map<string, Promise<Value>>();
  const forget = (key: string): void => void known.delete(key);
  function recall(key: string, compute: () => Promise<Value>): Promise<Value> {
    const value = known.get(key) ?? compute().catch((error) => (forget(key), Promise.reject(error)));
    forget(key);
    known.set(key, value);
    if (known.size > size) forget(known.keys().next().value!);
    return value;
  }
  return Object.assign(recall, { forget });
}
