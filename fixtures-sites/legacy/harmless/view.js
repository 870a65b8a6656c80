const create = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });

function cover({ title, author, daysLeft }) {
  const article = Object.assign(document.createElement('article'), { className: 'cover' });
  const status = daysLeft > 0 ? `Due in ${daysLeft} days` : 'Available';
  article.append(create('h2', title), create('span', `by ${author}`), create('mark', status));
  return article;
}

export function showBooks(books) {
  document.querySelector('.shelf').replaceChildren(...books.map(cover));
}
