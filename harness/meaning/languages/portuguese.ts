import type { Language } from '../language.js';

export const portuguese: Language = {
  code: 'pt',
  words: {
    fillers: 'o, os, um, uma, do, da, de, ao, na, é, foi, foram, seu, sua, com, para, em, está, a, e, no',
    negations: 'não, nenhum*, nunca, nada',
    setbacks: 'erro, falh*, inválid*, já, vazio, recusad*',
    failureNotices: 'erro, falhou, não foi possível',
    nothingFound: 'não encontrad*, nenhum resultado',
    errorPages: 'página não encontrada',
    conjunctions: 'e, ou',
    roughly: 'cerca de',
    agrees: 'sim, confirmar, continuar, excluir, enviar, aceitar',
    declines: 'não, cancelar, voltar, fechar, manter, recusar',
    signIn: 'entrar',
    signOut: 'sair, terminar sessão',
    undoes: 'excluir, apagar, remover',
  },
  currencies: { BRL: 'reais' },
  numerals: ['zero', 'um uma', 'dois duas', 'três'],
};
