import type { Report } from '../records/report.js';
import { portablePath } from '../util/files.js';
import { clip } from '../util/text.js';
import { outline } from './outline.js';
import { printable } from './printable.js';

const asData = (text: string) => printable(text).replace(/[%\n]/g, encodeURIComponent);
const asProperty = (text: string) => asData(text).replace(/[:,]/g, encodeURIComponent);

/** The commands with which GitHub Actions shows each failure and warning beside its line of code. */
export function annotationsOf(report: Report, workspace: string): string[] {
  const { fail, warn } = outline(report);
  return [...fail, ...warn].flatMap(({ entry: { level, source, subject, id, message } }) => {
    if (!source) return [];
    const file = asProperty(portablePath(workspace, source.file));
    const title = asProperty([subject, id].filter(Boolean).join(' '));
    const command = level === 'fail' ? 'error' : 'warning';
    return `::${command} file=${file},line=${source.line},title=${title}::${asData(clip(message, 1000))}`;
  });
}
