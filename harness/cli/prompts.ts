// The questions that are put to the person at the terminal.
import { createInterface } from 'node:readline/promises';
import type { Reviewer } from '../commands/review.js';
import { oneLine, printable } from '../report/printable.js';
import { HarnessError } from '../util/errors.js';

async function askYesOrNo(question: string): Promise<boolean> {
  if (process.stdin.readableEnded) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr, terminal: false });
  const ended = new Promise<string>((resolve) => terminal.once('close', () => resolve('')));
  const answer = terminal.question(`${printable(oneLine(question))} [y/N] `);
  return /^y(es)?$/i.test((await Promise.race([answer, ended]).finally(() => terminal.close())).trim());
}

/** Undefined when there is no terminal, so that CI never waits for an answer. */
export function confirmAtTerminal(): typeof askYesOrNo | undefined {
  return process.stdin.isTTY && process.stderr.isTTY ? askYesOrNo : undefined;
}

/** Gives the work a reviewer that reads its answers from stdin. */
export function withReviewer<Result>(work: (reviewer: Reviewer) => Promise<Result>): Promise<Result> {
  const terminal = createInterface({ input: process.stdin, terminal: false });
  const lines = terminal[Symbol.asyncIterator]();
  let hasAnswered = false;
  const reviewer: Reviewer = async (change) => {
    console.error(`${change}\n`);
    for (;;) {
      process.stderr.write('Accept it? [y]es, [N]o, [q]uit: ');
      const line = await lines.next();
      process.stderr.write('\n');
      if (line.done && !hasAnswered && !process.stdin.isTTY)
        throw new HarnessError('review needs a terminal. Without one, use "accept <id>" or "accept --all".');
      if (line.done) return 'quit';
      hasAnswered = true;
      const word = line.value.trim().toLowerCase();
      if (['y', 'yes', 'a', 'accept'].includes(word)) return 'accept';
      if (['n', 'no', 's', 'skip', ''].includes(word)) return 'skip';
      if (['q', 'quit'].includes(word)) return 'quit';
    }
  };
  return work(reviewer).finally(() => terminal.close());
}
