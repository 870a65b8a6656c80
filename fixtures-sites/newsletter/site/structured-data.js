/** A form that navigates answers an agent with the JSON-LD of the page that it lands on. */
export function publish(issues) {
  const script = document.createElement('script');
  script.type = 'application/ld+json';
  script.textContent = JSON.stringify({
    '@context': 'https://schema.org',
    '@type': 'ItemList',
    numberOfItems: issues.length,
    itemListElement: issues.map((issue) => ({
      '@type': 'PublicationIssue',
      issueNumber: issue.number,
      headline: issue.title,
      datePublished: issue.date,
    })),
  });
  document.head.append(script);
}
