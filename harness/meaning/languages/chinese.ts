import type { Language } from '../language.js';

export const chinese: Language = {
  code: 'zh',
  words: {
    fillers: '的, 了, 已, 您, 你, 请',
    negations: '不, 没, 未, 无法',
    setbacks: '错误, 失败, 无效',
    failureNotices: '错误, 失败',
    nothingFound: '未找到, 没有找到',
    errorPages: '页面未找到, 页面不存在',
    justNow: '刚刚',
    roughly: '大约',
    agrees: '是, 确认, 确定, 確認, 確定, 删除, 继续',
    declines: '否, 取消, 返回, 关闭',
    signIn: '登录',
    signOut: '退出, 注销, 登出',
    undoes: '删除',
  },
  currencies: { CNY: '元 人民币', USD: '美元', EUR: '欧元', JPY: '日元' },
};
