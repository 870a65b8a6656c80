const DATES = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeZone: 'UTC' });
const create = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });

function ticket({ flight, departs, arrives, fare }) {
  const article = Object.assign(document.createElement('article'), { className: 'ticket' });
  article.append(create('b', `${departs} → ${arrives}`), create('span', flight), create('b', `£${fare}.00`));
  return article;
}

export function showFlights({ destination, date }, flights) {
  const heading = create('h2', `${destination}, ${DATES.format(new Date(date))}`);
  const tickets = flights.length > 0 ? flights.map(ticket) : [create('p', 'We do not fly there yet.')];
  document.querySelector('.board').replaceChildren(heading, ...tickets);
}
