import { isUtf8 } from 'node:buffer';
import { writeText } from '../util/files.js';
import { Secrets } from './secrets.js';

/** The boundary through which all output passes: results, files, progress and errors. It takes the secrets out. */
export class Outlet {
  /** The outlets whose work is running. They share one listener, as Node warns of more than ten. */
  static readonly #open = new Set<Outlet>();
  static readonly #cleanStray = (error: unknown) => {
    for (const outlet of Outlet.#open) outlet.#clean(error);
  };
  constructor(
    readonly secrets = new Secrets(),
    private readonly onProgress?: (message: string) => void,
  ) {}

  /** A copy of the record or text without its secrets. */
  release<Output>(output: Output): Output {
    return this.secrets.redact(output);
  }

  write<Output>(file: string, output: Output, render: (output: Output) => string): void {
    writeText(file, render(this.release(output)));
  }

  /** Writes a zip file with the secrets taken out of each text in it. */
  async writeArchive(file: string, archive: Uint8Array): Promise<void> {
    const { unzipSync, zipSync } = await import('fflate');
    const entries = Object.entries(unzipSync(archive)).map(([name, bytes]) => {
      const text = isUtf8(bytes) && this.secrets.redactKnown(Buffer.from(bytes).toString());
      return [name, text === false ? bytes : Buffer.from(text)] as const;
    });
    writeText(file, zipSync(Object.fromEntries(entries)));
  }

  progress(message: string): void {
    this.onProgress?.(this.release(message));
  }

  /** Runs the work, and removes secrets from what it throws, also from a timer or a listener. */
  async guarding<Result>(work: () => Promise<Result>): Promise<Result> {
    if (Outlet.#open.size === 0) process.on('uncaughtExceptionMonitor', Outlet.#cleanStray);
    Outlet.#open.add(this);
    try {
      return await work();
    } catch (error) {
      this.#clean(error);
      throw error;
    } finally {
      Outlet.#open.delete(this);
      if (Outlet.#open.size === 0) process.off('uncaughtExceptionMonitor', Outlet.#cleanStray);
    }
  }

  #clean(error: unknown): void {
    if (error instanceof Error)
      Object.assign(error, this.release({ message: error.message, stack: error.stack }));
  }
}
