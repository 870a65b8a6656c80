const STORAGE_KEY = 'library.loans';
const BOOKS = [
  { id: 'emma', title: 'Emma', author: 'Jane Austen' },
  { id: 'frankenstein', title: 'Frankenstein', author: 'Mary Shelley' },
  { id: 'middlemarch', title: 'Middlemarch', author: 'George Eliot' },
];

/** The days left on each loan, by book id. */
const loans = JSON.parse(localStorage.getItem(STORAGE_KEY)) ?? {};

export const BOOK_IDS = BOOKS.map((book) => book.id);
export const listBooks = () => BOOKS.map((book) => ({ ...book, daysLeft: loans[book.id] ?? 0 }));
export const findBook = (id) => listBooks().find((book) => book.id === id);

export function setLoan(id, days) {
  loans[id] = days;
  localStorage.setItem(STORAGE_KEY, JSON.stringify(loans));
}
