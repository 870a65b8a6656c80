import type { Language } from '../language.js';

export const german: Language = {
  code: 'de',
  words: {
    fillers: `der, die, das, den, dem, des, ein, eine, einen, und, ist, sind, war, wurde, wurden, hat,
      haben, ihr, ihre, ihren, ihrem, dein, deine, sie, wir, zum, zur, im, mit, für, von,
      jetzt, nun, bitte,
      in, hier, es, zu, auf, am, an, worden, wird, sich, du, deinem, einem, einer`,
    negations: 'nicht, kein*, nie, niemals, nichts',
    setbacks: 'fehler*, fehlgeschlagen, ungültig*, leider, bereits, leer, ausverkauft, abgelehnt, erfolglos',
    failureNotices: 'fehler, fehlgeschlagen, etwas ist schiefgelaufen',
    nothingFound: 'nicht gefunden, kein* * gefunden, keine treffer, keine ergebnisse',
    errorPages: 'seite nicht gefunden',
    justNow: 'gerade eben, soeben',
    conjunctions: 'und, oder',
    roughly: 'etwa, ungefähr',
    agrees: 'ja, bestätigen, weiter, fortfahren, löschen, senden, kaufen, erlauben, zustimmen',
    declines: 'nein, abbrechen, zurück, schließen, behalten, ablehnen, nicht, doch nicht',
    signIn: 'anmelden, anmeldung, einloggen',
    signOut: 'abmelden, abmeldung, ausloggen',
    undoes: 'löschen, entfernen, stornieren',
  },
  examples: { cue: /\bz\. ?b\.|\bzum beispiel\b|\bbeispiele?:/, warning: /\b(?:nicht|nie|ohne|statt)\b/ },
  currencies: { CHF: 'franken fr' },
  numerals: ['null', 'ein eine einem einer', 'zwei', 'drei', 'vier', 'fünf'],
};
