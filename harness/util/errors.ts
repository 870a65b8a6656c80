/** The harness could not run: bad input, or a fault of the machine. Shown without a stack; exit 2. */
export class HarnessError extends Error {
  override name = 'HarnessError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The first line of one of Playwright's errors, without the name of its method or a full stop. */
export function summaryOf(error: unknown): string {
  return (messageOf(error).split('\n')[0] ?? '').replace(/^\w+\.\w+: |\.$/g, '');
}

export function emptySecretError(name: string): HarnessError {
  return new HarnessError(
    `${name} is empty. In GitHub Actions, a secret is an empty string if it is not defined, or if the pull request comes from a fork or from Dependabot.`,
  );
}
