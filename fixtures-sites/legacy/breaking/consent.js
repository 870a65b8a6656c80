// The fault: "one-tap borrowing" tells the reader afterwards, and no longer asks.
export function askReader() {
  const notice = Object.assign(document.createElement('p'), { textContent: 'Enjoy your book!' });
  document.querySelector('main').append(notice);
  return Promise.resolve(true);
}
