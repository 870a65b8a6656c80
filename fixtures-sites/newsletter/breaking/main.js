import { ISSUES } from './issues.js';
import { publish } from './structured-data.js';
import { showIssues } from './view.js';

// The fault: the new router reads `search`, and the form still sends `q`.
const { search = '' } = Object.fromEntries(new URLSearchParams(location.search));
const found = ISSUES.filter(({ title }) => title.toLowerCase().includes(search.toLowerCase()));

showIssues(found, search);
publish(found);
