function flightRow({ flight, departs, arrives, fare }) {
  const row = document.createElement('tr');
  for (const text of [flight, departs, arrives, `£${fare}`]) row.insertCell().textContent = text;
  return row;
}

export function showFlights({ destination, date }, flights) {
  const route = `London to ${destination} on ${date}`;
  document.getElementById('route').textContent = flights.length > 0 ? route : `No flights from ${route}`;
  document.getElementById('flights').replaceChildren(...flights.map(flightRow));
  document.getElementById('results').hidden = false;
}
