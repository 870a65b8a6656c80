export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f6f7f9; --card: #fff; --well: #f3f4f6; --line: #dfe2e7; --text: #1b1f24; --quiet: #59626e;
  --fail: #c0262d; --warn: #8f5b00; --pass: #17753a;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0f1216; --card: #181c22; --well: #11151a; --line: #2d333c; --text: #e6e9ee; --quiet: #9aa4b1;
    --fail: #ff8085; --warn: #e5b143; --pass: #5ccb80;
  }
}
* { box-sizing: border-box; }
body {
  max-width: 64rem; margin: 0 auto; padding: 2.5rem 1.25rem; overflow-wrap: anywhere;
  background: var(--page); color: var(--text); font: 15px/1.5 system-ui, sans-serif;
}
.fail, .failed { --tone: var(--fail); }
.warn, .skipped { --tone: var(--warn); }
.info { --tone: var(--quiet); }
.passed { --tone: var(--pass); }
h1 { margin: .5rem 0 .25rem; font-size: 1.75rem; line-height: 1.25; }
h2 { margin: 2.25rem 0 .75rem; font-size: .8rem; letter-spacing: .06em; text-transform: uppercase; color: var(--quiet); }
h3 { display: flex; flex-wrap: wrap; gap: .25rem .6rem; align-items: baseline; margin: 0; font-size: 1.05rem; }
p { margin: .5rem 0 0; white-space: pre-wrap; }
small, dt, th, figcaption, .quiet { color: var(--quiet); font-size: .85rem; font-weight: 400; }
dd, td, pre { font: .85rem/1.6 ui-monospace, Menlo, Consolas, monospace; white-space: pre-wrap; }
.badge {
  flex: none; padding: .1rem .6rem; border-radius: 1rem; font-size: .75rem; font-weight: 600;
  color: var(--tone); background: color-mix(in srgb, var(--tone) 13%, transparent);
}
article, ul { margin: 0 0 .9rem; border: 1px solid var(--line); border-radius: .5rem; background: var(--card); }
article { padding: 1rem 1.25rem; border-left: 4px solid var(--tone); }
dl { display: grid; grid-template-columns: fit-content(10rem) 1fr; gap: .25rem 1rem; align-items: baseline; margin: .75rem 0 0; }
dd { margin: 0; max-height: 20rem; overflow: auto; }
table { width: 100%; margin-top: .9rem; border-collapse: collapse; table-layout: fixed; }
th, td { padding: .35rem .7rem; border: 1px solid var(--line); text-align: left; vertical-align: top; }
th { background: var(--well); }
.pictures { display: grid; grid-template-columns: 1fr 1fr; gap: 1rem; margin-top: .9rem; }
figure { margin: 0; }
img { display: block; max-width: 100%; margin-top: .25rem; border: 1px solid var(--line); border-radius: .35rem; }
pre { margin: .25rem 0 0; padding: .6rem .8rem; border-radius: .35rem; background: var(--well); user-select: all; }
ul { padding: 0; list-style: none; }
li { display: flex; flex-wrap: wrap; gap: .25rem .6rem; align-items: baseline; padding: .5rem 1.25rem; white-space: pre-wrap; }
li + li { border-top: 1px solid var(--line); }
li small { margin-left: auto; }
`;
