import type { Language } from '../language.js';

export const russian: Language = {
  code: 'ru',
  words: {
    fillers: 'и, в, на, с, для, ваш, ваша, ваше, ваши, был, была, было, это',
    negations: 'не, нет, никогда, ничего',
    setbacks: 'ошибк*, неверн*, невозможно, уже, пуст*, отклон*',
    failureNotices: 'ошибка, не удалось',
    nothingFound: 'не найден*',
    errorPages: 'страница не найдена',
    justNow: 'только что',
    conjunctions: 'и, или',
    roughly: 'около',
    agrees: 'да, подтвер*, продолжить, удалить, отправить',
    declines: 'нет, отмена, назад, закрыть, оставить',
    signIn: 'войти, вход',
    signOut: 'выйти, выход',
    undoes: 'удалить',
  },
  currencies: { RUB: 'руб рубль рубля рублей' },
};
