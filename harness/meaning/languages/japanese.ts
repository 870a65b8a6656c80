import type { Language } from '../language.js';

export const japanese: Language = {
  code: 'ja',
  words: {
    fillers: 'は, が, を, に, の, で, ました, ます, です, した, され',
    negations: 'ません, ない, なかった',
    setbacks: 'エラー, 失敗, 無効',
    failureNotices: 'エラー, 失敗しました, エラーが発生しました',
    nothingFound: '見つかりません',
    errorPages: 'ページが見つかりません',
    justNow: 'たった今',
    roughly: '約',
    agrees: 'はい, 確認, 確定, 削除, 送信, 続ける, 実行',
    declines: 'いいえ, キャンセル, 戻る, 閉じる, やめる',
    signIn: 'ログイン',
    signOut: 'ログアウト, サインアウト',
    undoes: '削除',
  },
  currencies: { JPY: '円' },
};
