export const ISSUES = [
  [48, '2025-11-20', 'CSS anchors at last', 'Tooltips that place themselves, with no script.'],
  [47, '2025-11-13', 'Forms that agents can fill', 'Good labels help people and models alike.'],
  [46, '2025-11-06', 'The cost of a web font', 'Subsetting, preloading, and when to go without.'],
  [45, '2025-10-30', 'Grids without media queries', 'Three CSS layouts that fit any screen.'],
  [44, '2025-10-23', 'Testing what people see', 'Why selectors make brittle tests.'],
  [43, '2025-10-16', 'Errors worth reading', 'Messages for forms that say what to do next.'],
].map(([number, date, title, summary]) => ({ number, date, title, summary }));
