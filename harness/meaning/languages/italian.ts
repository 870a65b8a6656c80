import type { Language } from '../language.js';

export const italian: Language = {
  code: 'it',
  words: {
    fillers: `il, lo, la, gli, le, un, una, di, del, della, al, nel, è, sono, stato, stata, tuo, tua,
      con, per,
      in, a, i, e, l`,
    negations: 'non, nessun*, mai, niente',
    setbacks: 'errore, fallit*, impossibile, già, vuoto, rifiutat*',
    failureNotices: 'errore, impossibile',
    nothingFound: 'non trovat*, nessun risultato',
    errorPages: 'pagina non trovata',
    conjunctions: 'e, o',
    roughly: 'circa',
    agrees: 'sì, conferma, continua, elimina, invia, accetta',
    declines: 'no, annulla, indietro, chiudi, mantieni, rifiuta',
    signIn: 'accedi',
    signOut: 'esci, disconnetti*',
    undoes: 'elimina, rimuovi',
  },
  numerals: ['zero', 'un una uno', 'due', 'tre'],
};
