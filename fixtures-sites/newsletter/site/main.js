import { ISSUES } from './issues.js';
import { publish } from './structured-data.js';
import { showIssues } from './view.js';

const query = new URLSearchParams(location.search).get('q') ?? '';
const matches = (issue) => `${issue.title} ${issue.summary}`.toLowerCase().includes(query.toLowerCase());
const found = ISSUES.filter(matches);

showIssues(found, query);
publish(found);
