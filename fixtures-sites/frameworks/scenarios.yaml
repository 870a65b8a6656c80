scenarios:
  - name: add a note in each way
    steps:
      - { call: addByFormAction, input: { text: Buy oat milk } }
      - { call: addByBatch, input: { text: Water the ferns } }
      - { call: addByStreamedBatch, input: { text: Call the plumber } }
      - { call: addBySocket, input: { text: Book the train } }
