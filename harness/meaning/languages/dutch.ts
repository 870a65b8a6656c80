import type { Language } from '../language.js';

export const dutch: Language = {
  code: 'nl',
  words: {
    fillers:
      'de, het, een, en, van, zijn, werd, je, jouw, uw, met, voor, aan, naar, nu, in, is, op, hier, er',
    negations: 'niet, geen, nooit, niets',
    setbacks: 'fout, mislukt, ongeldig*, helaas, leeg, geweigerd',
    failureNotices: 'fout, mislukt, er ging iets mis',
    nothingFound: 'niet gevonden, geen resultaten',
    errorPages: 'pagina niet gevonden',
    conjunctions: 'en, of',
    roughly: 'ongeveer',
    agrees: 'ja, bevestig*, doorgaan, verwijder*, verzend*, akkoord',
    declines: 'nee, annule*, terug, sluiten, behouden, weigeren',
    signIn: 'inloggen, aanmelden',
    signOut: 'uitloggen, afmelden',
    undoes: 'verwijder*',
  },
  numerals: ['nul', 'een één', 'twee', 'drie'],
};
