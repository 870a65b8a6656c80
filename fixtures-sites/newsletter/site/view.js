function issueItem(issue) {
  const item = document.getElementById('issue').content.cloneNode(true);
  item.querySelector('time').textContent = issue.date;
  item.querySelector('h3').textContent = issue.title;
  item.querySelector('p').textContent = issue.summary;
  return item;
}

export function showIssues(issues, query) {
  const heading = query ? `Results for “${query}”: ${issues.length}` : 'Latest issues';
  document.getElementById('heading').textContent = heading;
  document.getElementById('issues').replaceChildren(...issues.map(issueItem));
}
