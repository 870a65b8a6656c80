import { mkdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, relative, sep } from 'node:path';
import { writeFileSync } from 'atomically';
import { HarnessError, messageOf } from './errors.js';
import { LIMITS } from './limits.js';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  ENOSPC: 'the disk is full',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'it is not UTF-8 text. Save it as UTF-8',
};

function fileError(verb: string, file: string, error: unknown): HarnessError {
  const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
  return new HarnessError(`Cannot ${verb} ${file}: ${cause}.`);
}

/** A relative path with forward slashes, for a file or a report that other systems read too. */
export function portablePath(from: string, to: string): string {
  return relative(from, to).replaceAll(sep, '/');
}

export function readText(file: string): string {
  try {
    if (statSync(file).size > LIMITS.fileBytes) {
      throw new Error(`it is larger than the limit of ${LIMITS.fileBytes / 2 ** 20} MB`);
    }
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file));
  } catch (error) {
    throw fileError('read', file, error);
  }
}

/** Writes the whole text, or leaves the old file as it was. */
export function writeText(file: string, text: string | Uint8Array): void {
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  } catch (error) {
    throw fileError('write', file, error);
  }
}
