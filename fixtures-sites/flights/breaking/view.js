// The fault: the results now fade in, and the animation is never played.
export function showFlights({ destination }, flights) {
  const results = document.getElementById('results');
  const lines = flights.map(({ flight, departs, fare }) => `${flight} at ${departs}, from £${fare}`);
  results.innerText = [`Flights to ${destination}`, ...lines].join('\n');
  results.hidden = false;
  results.animate({ opacity: [0, 1] }, { duration: 200, fill: 'both' }).pause();
}
