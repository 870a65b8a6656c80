export function askReader(client, question) {
  return client.requestUserInteraction(() => confirm(question));
}
