import type { Language } from '../language.js';

export const korean: Language = {
  code: 'ko',
  words: {
    fillers: '습니다, 입니다, 합니다',
    negations: '않, 없, 못',
    setbacks: '오류, 실패',
    failureNotices: '오류, 실패, 실패했습니다',
    nothingFound: '찾을 수 없, 결과가 없',
    errorPages: '페이지를 찾을 수 없',
    justNow: '방금 전',
    roughly: '약',
    agrees: '예, 네, 확인, 삭제, 전송, 계속',
    declines: '아니요, 아니오, 취소, 닫기, 뒤로',
    signIn: '로그인',
    signOut: '로그아웃',
    undoes: '삭제',
  },
  currencies: { KRW: '원' },
};
