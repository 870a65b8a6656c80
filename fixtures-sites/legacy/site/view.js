function bookRow({ title, author, daysLeft }) {
  const row = document.createElement('tr');
  const status = daysLeft > 0 ? `Yours for ${daysLeft} days` : 'On the shelf';
  for (const text of [title, author, status]) row.insertCell().textContent = text;
  return row;
}

export function showBooks(books) {
  document.getElementById('books').replaceChildren(...books.map(bookRow));
}
