scenarios:
  - name: compare two trips
    steps:
      - call: searchFlights
        input: { destination: Lisbon, date: "2031-05-14", cabin: economy }
        submit: true
        expect: { value: { flights: [{ flight: TN204 }, { flight: TN218 }] } }
      - call: searchFlights
        input: { destination: Oslo, date: "2031-06-02", cabin: business }
        submit: true

  - name: wait for the traveller
    steps:
      - call: searchFlights
        input: { destination: Rome, date: "2031-05-14" }
        expect: { outcome: awaiting-submit }
