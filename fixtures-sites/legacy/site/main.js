// Written as early tutorials taught it: today's Chrome has none of this API.
import { askReader } from './consent.js';
import { BOOK_IDS, findBook, listBooks, setLoan } from './library.js';
import { showBooks } from './view.js';

const LOAN_DAYS = 21;
const reply = (text) => ({ content: [{ type: 'text', text }] });
const refuse = (text) => ({ ...reply(text), isError: true });
const oneBook = {
  type: 'object',
  properties: { bookId: { type: 'string', enum: BOOK_IDS, description: 'The id of a book.' } },
  required: ['bookId'],
};

const TOOLS = [
  {
    name: 'listBooks',
    description: 'List the books, with the days left on each loan.',
    inputSchema: { type: 'object', properties: {} },
    annotations: { readOnlyHint: true },
    execute: () => reply(JSON.stringify(listBooks())),
  },
  {
    name: 'borrowBook',
    description: 'Borrow a book, once the reader agrees.',
    inputSchema: oneBook,
    async execute({ bookId }, { client }) {
      const { title } = findBook(bookId);
      if (!(await askReader(client, `Borrow ${title}?`))) return refuse('The reader said no.');
      changeLoan(bookId, LOAN_DAYS);
      return reply(`Borrowed ${title} for ${LOAN_DAYS} days.`);
    },
  },
  {
    name: 'returnBook',
    description: 'Give a borrowed book back.',
    inputSchema: oneBook,
    execute({ bookId }) {
      const { title, daysLeft } = findBook(bookId);
      if (daysLeft === 0) return refuse(`${title} is not on loan.`);
      changeLoan(bookId, 0);
      return reply(`Returned ${title}.`);
    },
  },
];

const RENEW_TOOL = {
  name: 'renewLoan',
  description: 'Keep a borrowed book for another week.',
  inputSchema: oneBook,
  execute({ bookId }) {
    const { title, daysLeft } = findBook(bookId);
    if (daysLeft === 0) return refuse(`${title} is not on loan.`);
    changeLoan(bookId, daysLeft + 7);
    return reply(`${title} is now due in ${daysLeft + 7} days.`);
  },
};

let offersRenewal = false;

function syncRenewal() {
  const hasLoans = listBooks().some((book) => book.daysLeft > 0);
  if (hasLoans && !offersRenewal) void navigator.modelContext.registerTool(RENEW_TOOL);
  if (!hasLoans && offersRenewal) navigator.modelContext.unregisterTool(RENEW_TOOL.name);
  offersRenewal = hasLoans;
}

function changeLoan(bookId, days) {
  setLoan(bookId, days);
  showBooks(listBooks());
  syncRenewal();
}

showBooks(listBooks());
if ('modelContext' in navigator) {
  navigator.modelContext.provideContext({ tools: TOOLS });
  syncRenewal();
}
