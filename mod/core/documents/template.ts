// `{{ dotted.name }}` and nothing more. A value is put in as it is and never read as a template again.

const PLACEHOLDER = /\\\{\{|\{\{(?:\s*([\w-]+(?:\.[\w-]+)*)\s*\}\})?/g;

/** A null name is a `{{` that opens no variable. */
export function placeholdersIn(template: string): { name: string | null; index: number }[] {
  return [...template.matchAll(PLACEHOLDER)]
    .filter(([match]) => !match.startsWith("\\"))
    .map(({ 1: name = null, index }) => ({ name, index }));
}

export function variablesIn(template: string): string[] {
  return placeholdersIn(template).flatMap(({ name }) => name ?? []);
}

/** The variable's name, if the template is one variable and nothing else. */
export function onlyVariable(template: string): string | undefined {
  const [name] = variablesIn(template);
  return template.replace(/\s/g, "") === `{{${name}}}` ? name : undefined;
}

/** A variable without a value renders empty, and is named in `missing`. */
export function render(
  template: string,
  valueOf: (name: string) => string | number | null | undefined,
): { text: string; missing: string[] } {
  const missing = new Set<string>();
  const text = template.replace(PLACEHOLDER, (_, name?: string) => {
    if (name === undefined) return "{{";
    const value = String(valueOf(name) ?? "");
    if (value === "") missing.add(name);
    return value;
  });
  return { text, missing: [...missing] };
}

/** What to say about a name that is not among `known`; undefined if it is. */
export function unknownVariable(name: string, known: readonly string[]): string | undefined {
  if (known.includes(name)) return;
  let near: readonly string[] = [];
  for (const { index } of `${name}.`.matchAll(/\./g)) {
    const nearer = known.filter((other) => other.startsWith(`${name.slice(0, index)}.`));
    if (nearer.length === 0) break;
    near = nearer;
  }
  if (near.length > 0) return `Unknown variable "${name}"; here there is ${near.slice(0, 12).join(", ")}.`;
  const namespaces = new Set(known.map((other) => other.split(".")[0]));
  return `Unknown variable "${name}"; here a name starts with ${[...namespaces].join(", ")}.`;
}
