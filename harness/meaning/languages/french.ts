import type { Language } from '../language.js';

export const french: Language = {
  code: 'fr',
  words: {
    fillers: `le, la, les, un, une, des, du, de, et, est, sont, été, votre, vos, vous, nous, au, aux,
      dans, pour, avec, bien, l, d,
      a, à, ont, en, sur, ce, cette, n, y, il`,
    negations: 'ne, pas, non, aucun*, jamais, rien',
    setbacks: 'erreur*, échec, échoué*, invalide*, impossible, désolé*, déjà, vide, refusé*',
    failureNotices: 'erreur, échec, a échoué, une erreur est survenue, impossible de',
    nothingFound: 'introuvable*, aucun résultat, aucun* * trouvé*',
    errorPages: 'page introuvable',
    justNow: 'à l’instant',
    conjunctions: 'et, ou',
    roughly: 'environ',
    agrees: 'oui, confirmer, valider, continuer, supprimer, envoyer, accepter, autoriser',
    declines: 'non, annuler, retour, fermer, garder, conserver, refuser',
    signIn: 'connexion, se connecter',
    signOut: 'déconnexion, deconnexion, se déconnecter',
    undoes: 'supprimer, effacer, retirer',
  },
  examples: { cue: /\bp(?:ar|\.) ex(?:emple\b|\.)|\bexemples? ?:/, warning: /\b(?:pas|jamais|sans)\b/ },
  currencies: { EUR: 'euro euros' },
  numerals: ['zéro', 'un une', 'deux', 'trois', 'quatre', 'cinq'],
};
