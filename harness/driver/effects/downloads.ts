import { extname } from 'node:path';
import { text } from 'node:stream/consumers';
import type { Download, Page } from 'playwright';
import type { DownloadEffect } from '../../records/effects.js';
import { countdown, LATE, within } from '../../util/deadline.js';
import { parseIfJson } from '../../util/json.js';
import { Signal } from '../../util/signal.js';

const DOWNLOAD_MS = 5000;

const lines = (content: string) => content.split('\n').filter((line) => line.trim()).length;

/** By type of file, how its rows are counted. A quoted cell may hold line breaks. */
const ROW_COUNTERS: Record<string, (content: string) => number | undefined> = {
  csv: (content) => lines(content.replace(/"[^"]*"/g, 'cell')),
  tsv: lines,
  jsonl: lines,
  ndjson: lines,
  json(content) {
    const value = parseIfJson(content);
    return Array.isArray(value) ? value.length : undefined;
  },
};

/** Null for a download that failed. */
async function describe(download: Download): Promise<DownloadEffect | null> {
  const type = extname(download.suggestedFilename()).slice(1).toLowerCase();
  if (await download.failure()) return null;
  return { type, rows: ROW_COUNTERS[type]?.(await text(await download.createReadStream())) };
}

/** The files that a page has downloaded since a call began. */
export class DownloadLog {
  readonly #changes = new Signal();
  #files: Promise<DownloadEffect | null>[] = [];
  constructor(page: Page) {
    page.on('download', (download) => {
      // A file goes with its context.
      this.#files.push(describe(download).catch(() => null));
      this.#changes.notify();
    });
  }

  restart(): void {
    this.#files = [];
  }

  /** Waits for as many as the page is known to have asked for. */
  async files(asked: number): Promise<DownloadEffect[]> {
    const left = countdown(DOWNLOAD_MS);
    await this.#changes.until(() => this.#files.length >= asked, left());
    const files = await Promise.all(this.#files.map((file) => within(file, left())));
    return files.filter((file) => file !== null && file !== LATE);
  }
}
