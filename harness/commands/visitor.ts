import type { Session } from '../session/session.js';

/** The environment, and whether the run was signed in, so that a signed-out run is not taken for the whole site. */
export function environmentWithVisitor({ environment, profiles, settings, target }: Session): string {
  if (profiles[0] !== undefined) return environment;
  const { storageState, setup, headers = {} } = settings;
  const { username, search } = new URL(target.url);
  const maySignIn = storageState || setup || username || search || Object.keys(headers).length > 0;
  return `${environment}, ${maySignIn ? 'with any sign-in that the URL or the settings give' : 'signed out'}`;
}
