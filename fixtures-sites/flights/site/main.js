import { findFlights } from './search.js';
import { showFlights } from './view.js';

async function search(trip) {
  const flights = await findFlights(trip);
  showFlights(trip, flights);
  return { ...trip, currency: 'GBP', flights };
}

document.querySelector('form').addEventListener('submit', (event) => {
  event.preventDefault();
  const answer = search(Object.fromEntries(new FormData(event.target)));
  if (event.agentInvoked) event.respondWith(answer);
});
