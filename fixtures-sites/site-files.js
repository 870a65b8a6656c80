import { readdirSync, readFileSync } from 'node:fs';

/** A site's text by file name: the original, then the variant's overlay, then the edits in order. */
export function readSite(name, variant, edits) {
  const folders = variant === 'original' ? ['site'] : ['site', variant];
  const files = new Map(folders.flatMap((folder) => readFolder(`${name}/${folder}/`)));
  for (const { file, find, replace } of edits) {
    const text = files.get(file);
    if (!text?.includes(find))
      throw new Error(`Cannot edit ${name}/${file}: found no ${JSON.stringify(find)}.`);
    files.set(file, text.split(find).join(replace));
  }
  return files;
}

function readFolder(path) {
  const folder = new URL(path, import.meta.url);
  return readdirSync(folder).map((file) => [file, readFileSync(new URL(file, folder), 'utf8')]);
}
