import type { Language } from '../language.js';

export const spanish: Language = {
  code: 'es',
  words: {
    fillers: `el, la, los, las, un, una, del, de, al, y, es, fue, ha, han, sido, se, su, sus, tu, en,
      con, para, por, está,
      a, hay, son, tus, hemos`,
    negations: 'no, ningún, ningun*, nunca, nada',
    setbacks: 'error*, fall*, inválid*, lo sentimos, vacío, agotad*, rechazad*',
    failureNotices: 'no se pudo, algo salió mal, ha fallado',
    nothingFound: 'no encontrad*, sin resultados, no se encontr*',
    errorPages: 'página no encontrada',
    justNow: 'ahora mismo',
    conjunctions: 'y, o',
    roughly: 'alrededor de',
    agrees: 'sí, confirmar, aceptar, continuar, eliminar, enviar, permitir',
    declines: 'no, cancelar, volver, cerrar, conservar, mantener, rechazar',
    signIn: 'iniciar sesión, iniciar sesion, acceder',
    signOut: 'cerrar sesión, cerrar sesion, salir',
    undoes: 'eliminar, borrar, quitar',
  },
  examples: { cue: /\bp\. ?ej\.|\bpor ejemplo\b|\bejemplos?:/, warning: /\b(?:nunca|en lugar de)\b/ },
  currencies: { USD: 'dólar dólares' },
  numerals: ['cero', 'un una uno', 'dos', 'tres', 'cuatro', 'cinco'],
};
