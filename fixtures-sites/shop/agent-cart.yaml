# yaml-language-server: $schema=../../schemas/scenario.json
scenarios:
  - name: find a product, then add it
    steps:
      - prompt: Search for the copper kettle, then add it to my cart.
        expect:
          calls:
            - { functionName: searchProducts }
            - { functionName: addToCart, arguments: { productId: kettle-2 } }
      - call: getCart
        expect: { value: { count: 1, total: 74.5 } }
