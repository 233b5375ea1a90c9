// The files that a glTF names beside itself.

/** The bytes of the file at a path relative to the model, with `/` between folders, if there is one. */
export type ReadBeside = (path: string) => Promise<Uint8Array | undefined>;

/** The entry with this name, or else with it in another letter case, as Windows and macOS would find it. */
export function named<Entry extends { name: string }>(entries: Entry[], name: string): Entry | undefined {
  const fold = (text: string): string => text.normalize().toLowerCase();
  return (
    entries.find((entry) => entry.name === name) ?? entries.find((entry) => fold(entry.name) === fold(name))
  );
}

/** Chosen files have lost their folders, so they are known by name alone. */
export function among(files: File[]): ReadBeside {
  const paths = new Map<File, string>();
  return async (path) => {
    const file = named(files, path.slice(path.lastIndexOf('/') + 1));
    if (!file) return undefined;
    if ((paths.get(file) ?? path) !== path) {
      throw new Error(`it needs two files named ${file.name}; export it as one GLB`);
    }
    paths.set(file, path);
    return new Uint8Array(await file.arrayBuffer());
  };
}
