const DATES = new Intl.DateTimeFormat('en-US', { dateStyle: 'long', timeZone: 'UTC' });
const create = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });

function tile({ number, date, title, summary }) {
  const article = Object.assign(document.createElement('article'), { className: 'tile' });
  const byline = `No. ${number} · ${DATES.format(new Date(date))}`;
  article.append(create('h2', title), create('p', summary), create('small', byline));
  return article;
}

export function showIssues(issues, query) {
  const lede = query ? `We found ${issues.length} about ${query}` : 'Fresh from the archive';
  document.querySelector('.lede').textContent = lede;
  document.querySelector('.deck').replaceChildren(...issues.map(tile));
}
