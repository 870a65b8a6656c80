scenarios:
  - name: shape the corners
    steps:
      - call: setBorderRadius
        input: { topLeft: 40, topRight: 0 }
        expect: { value: "border-radius: 40px 0px;" }
      - call: setBorderRadius
        input: { topLeft: 8, topRight: 24, bottomRight: 56, bottomLeft: 90 }
      - call: setBorderRadius
        input: { topLeft: 30 }
