import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { within } from '../util/deadline.js';
import { afterCleanUp } from '../util/interrupt.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** How long a process is given to clean up after itself. */
const GRACE_MS = 2000;
const KEPT_CHARACTERS = 20_000;

/** A shell command and all that it starts. None of it outlives this process, short of a SIGKILL. */
export class ProcessTree {
  /** The end of what it wrote, on both streams. */
  output = '';
  /** How the command ended, once it has. */
  readonly ended: Promise<string>;
  readonly #child: ChildProcess;
  readonly #closed: Promise<unknown>;

  constructor(command: string, options: { cwd?: string; env: NodeJS.ProcessEnv }) {
    // Detached, it leads a process group, which one signal reaches.
    const detached = process.platform !== 'win32';
    const child = spawn(command, { ...options, shell: true, detached, stdio: 'pipe' });
    this.#child = child;
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text: string) => {
        this.output = (this.output + text).slice(-KEPT_CHARACTERS);
      });
    }
    this.ended = new Promise((resolve) => {
      child.once('error', (error) => resolve(`could not be started: ${error.message}`));
      child.once('exit', (code, signal) =>
        resolve(signal ? `was ended by ${signal}` : `exited with code ${code}`),
      );
    });
    this.#closed = new Promise((resolve) => child.once('close', resolve));
    process.on('exit', this.#kill);
    for (const signal of SIGNALS) process.on(signal, this.#onSignal);
  }

  async end(): Promise<void> {
    this.#send('SIGTERM');
    await within(this.#closed, GRACE_MS);
    this.#kill();
    // The next command may need its port.
    await within(this.#closed, GRACE_MS);
    for (const stream of this.#child.stdio) stream?.destroy();
  }

  readonly #kill = (): void => {
    process.off('exit', this.#kill);
    for (const signal of SIGNALS) process.off(signal, this.#onSignal);
    this.#send('SIGKILL');
  };

  /** Listening takes away the signal's default, which is to end this process. */
  readonly #onSignal = (signal: NodeJS.Signals): void =>
    afterCleanUp(() => {
      this.#kill();
      if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
    });

  #send(signal: NodeJS.Signals): void {
    const { pid } = this.#child;
    if (pid === undefined) return;
    if (process.platform === 'win32') return void spawnSync('taskkill', ['/pid', String(pid), '/T', '/F']);
    try {
      process.kill(-pid, signal);
    } catch {
      // The whole group has ended already.
    }
  }
}
