import { planCheck } from '../../harness/baseline/check/plan.js';
import { unrecordedProfileNotes } from '../../harness/baseline/check/profiles.js';
import { planRecord } from '../../harness/commands/record-plan.js';
import { titleOfJourney } from '../../harness/records/journey.js';
import { withSession } from '../../harness/session/session.js';
import { expect, test } from '../support/test.js';
import { ENV, rolesSite, signInAs } from './roles.js';

test('a journey is recorded as each chosen profile unless it names its own, and --profile picks among them', ({
  folder,
}) => {
  folder.write({
    's.yaml':
      'scenarios: [{ name: any, steps: [{ call: a }] }, { name: own, profile: admin, steps: [{ call: a }] }]',
  });
  const config = { profiles: { admin: {}, phone: {} }, scenarios: [folder.file('s.yaml')] };
  const titles = (journeys) => journeys.map(titleOfJourney);
  const { journeys } = planRecord(config, false);
  expect(titles(journeys)).toEqual(['any [admin]', 'own [admin]', 'any [phone]']);
  expect(titles(planRecord({ ...config, profile: ['phone'] }, false).journeys)).toEqual(['any [phone]']);

  const checked = (recorded, settings) => titles(planCheck({ tools: {}, journeys: recorded }, settings));
  expect(checked(journeys, { ...config, profile: ['admin'] })).toEqual(['any [admin]', 'own [admin]']);
  expect(() => checked(journeys, {})).toThrow('the profile "admin", which the config lacks');
  expect(() => checked(journeys.slice(0, 2), { ...config, profile: ['phone'] })).toThrow(
    'no journey of the profile "phone"',
  );
  expect(unrecordedProfileNotes({ journeys: journeys.slice(0, 2) }, config)).toEqual([
    expect.stringContaining('"phone" was not checked'),
  ]);
  const unnamed = [{ name: 'old', steps: [] }];
  expect(checked(unnamed, config)).toEqual(['old']);
  expect(checked(unnamed, { ...config, profile: ['phone'] })).toEqual(['old [phone]']);
});

test('visits that change nothing share a sign-in, and a refused one is tried once', async ({ serve }) => {
  const site = await rolesSite(serve);
  const profiles = {
    good: { signIn: signInAs('admin', ENV.PASSWORD) },
    bad: { signIn: signInAs('admin', 'not-the-word') },
  };
  await withSession(site.url, { profiles }, async (session) => {
    const roleIn = (options) =>
      session.visit(options, async ({ webmcp }) => (await webmcp.call('whoAmI')).value.role);
    expect(await Promise.all([roleIn({ intent: 'reads' }), roleIn({ intent: 'reads' })])).toEqual([
      'admin',
      'admin',
    ]);
    expect(site.signIns()).toBe(1);
    await session.visit({}, ({ webmcp }) => webmcp.page.evaluate(() => fetch('/reset').then(() => {})));
    expect(await roleIn({ intent: 'reads' })).toBe('admin');
    expect(await roleIn({ intent: 'reads', profile: null })).toBe('nobody');

    const before = site.signIns();
    for (const intent of ['reads', 'writes']) {
      await expect(roleIn({ profile: 'bad', intent })).rejects.toThrow(
        'The profile "bad" cannot sign in. After its last step, /login still shows the form. It says "No account has the password <secret>.".',
      );
    }
    expect(site.signIns()).toBe(before + 1);
  });
});

test('a mistake in a profile is told before a browser starts', async () => {
  const mistakes = [
    [{ profiles: { admin: {} }, profile: ['admn'] }, 'no profile "admn". Did you mean "admin"?'],
    [{ profile: ['admin'] }, 'no profile "admin". Define it under "profiles".'],
    [{ profiles: { a: { device: 'pixel 7' } } }, 'Did you mean "Pixel 7"?'],
    [{ profiles: { a: { locale: 'de_DE' } } }, 'not a language tag'],
    [{ profiles: { a: { timezone: 'Berlin' } } }, 'not a name such as Europe/Berlin'],
    [{ profiles: { a: { signIn: signInAs('admin', '${env.UNSET_WORD}') } } }, '${env.UNSET_WORD} is not set'],
    [{ profiles: { a: {}, b: {} }, profile: ['a', 'b'] }, 'one profile at a time'],
  ];
  for (const [settings, message] of mistakes) {
    const visiting = withSession('fixtures-sites/shop/site', { ...settings, browser: './none' }, (session) =>
      session.visit({}, () => {}),
    );
    await expect(visiting).rejects.toThrow(message);
  }
});

test("a scenario that is named like one of the explorer's journeys is told apart", ({ folder }) => {
  const scenarios = ['explorer 1', 'explorer /cart'].map((name) => ({ name, steps: [{ call: 'getCart' }] }));
  folder.write({ 'own.json': JSON.stringify({ scenarios }) });
  const { journeys } = planRecord({ scenarios: [folder.file('own.json')] }, true);
  expect(journeys.map(({ name }) => name)).toEqual(['explorer 1 (2)', 'explorer /cart (2)']);
});
