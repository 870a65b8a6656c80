const FARE_MULTIPLES = { economy: 1, premium: 2, business: 4 };

export async function findFlights({ destination, cabin }) {
  const response = await fetch('timetable.json');
  const timetable = await response.json();
  return timetable
    .filter(({ to }) => to.toLowerCase() === destination.trim().toLowerCase())
    .map((flight) => ({ ...flight, fare: flight.fare * FARE_MULTIPLES[cabin] }));
}
