# yaml-language-server: $schema=../../schemas/scenario.json
scenarios:
  - name: find a kettle
    steps:
      - prompt: Search for kettles.
        expect:
          calls: [{ functionName: searchProducts }]
          reply: { $pattern: (?i)gooseneck }
      - see: Gooseneck Kettle
