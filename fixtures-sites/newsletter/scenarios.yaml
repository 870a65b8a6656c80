scenarios:
  - name: search twice
    steps:
      - call: searchNewsletter
        input: { q: css }
        expect: { value: [{ numberOfItems: 2 }] }
      - call: searchNewsletter
        input: { q: web font }

  - name: find nothing
    steps:
      - call: searchNewsletter
        input: { q: gardening }
        expect: { value: [{ numberOfItems: 0 }] }
