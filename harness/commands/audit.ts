import { audit, type Audit } from '../audit/audit.js';
import { sharesData } from '../explorer/survey.js';
import type { Grade } from '../audit/finding.js';
import { auditReport } from '../report/audit.js';
import { auditAsHtml, auditPage } from '../report/audit-page.js';
import { boundsOf } from '../safety/allow.js';
import { type Session, withSession } from '../session/session.js';
import { withoutLogin } from './rerun-command.js';
import { type Answer, execute, fromBrowser, type FromBrowser } from './execute.js';
import type { AuditCommandOptions } from './options.js';
import type { Plugged } from './plugins.js';
import { reportedAnswer } from './reporting.js';
import { environmentWithVisitor } from './visitor.js';

const extraRulesOf = ({ settings }: Session) => (settings as Plugged).auditRules;

function auditSite(session: Session, failOn?: Grade): Promise<Audit> {
  const { settings } = session;
  const { progress } = settings;
  progress?.("Loading the page with today's WebMCP API, with the older one, and without WebMCP");
  const called = new Set<string>();
  return audit((options, work) => session.visit(options, work), {
    ...settings,
    ...boundsOf(settings),
    failOn,
    extraRules: extraRulesOf(session),
    writesArePermanent: session.writesArePermanent,
    sharesData: sharesData(session),
    isFolder: session.target.isStatic,
    profile: session.profile,
    otherProfiles: Object.keys(settings.profiles ?? {}).filter((name) => name !== session.profile),
    onCall({ tool }) {
      if (!called.has(tool)) progress?.(`Calling ${tool}`);
      called.add(tool);
    },
  });
}

export function auditCommand(
  target: string,
  { failOn, ...options }: AuditCommandOptions,
): Promise<Answer<FromBrowser & Audit>> {
  return execute([target], options, (settings, outlet) =>
    withSession(target, settings, async (session) => {
      const found = await auditSite(session, failOn);
      const result = { ...found, findings: await session.sources.added(found.findings) };
      const report = auditReport(result, `audit ${withoutLogin(target)}`, environmentWithVisitor(session));
      const answer = reportedAnswer(
        outlet,
        { ...options, html: undefined },
        fromBrowser(session, result),
        report,
      );
      if (options.html)
        outlet.write(options.html, auditPage(result, report, extraRulesOf(session)), auditAsHtml);
      return answer;
    }),
  );
}
