import { isDeepStrictEqual } from 'node:util';
import { canSendCodes } from '#libs/config/sections/identity.ts';
import type { Site } from '#libs/config/site.ts';
import type { Report, ReportedToolCall } from '#libs/contracts/call.ts';
import { verifyCode } from '#libs/contracts/codes.ts';
import { spokenDigits } from '#libs/speech/digits.ts';
import { hideCodes } from './hide-codes.ts';

function isCodeTool({ name }: ReportedToolCall): boolean {
  return name.endsWith(verifyCode.verb);
}

/** A report with no code in it. `sent` says that the call had one, in case the report lists no tool calls. */
export function withoutCodes(report: Report, sent = false): Report {
  const uses = report.tool_calls.filter(isCodeTool);
  if (!sent && uses.length === 0) return report;
  const given = uses.map((use) => spokenDigits(use.arguments));
  const hide = (text: string): string => hideCodes(text, given);
  return {
    ...report,
    transcript: report.transcript && hide(report.transcript),
    summary: report.summary && hide(report.summary),
    outputs: Object.fromEntries(Object.entries(report.outputs).map(([name, text]) => [name, hide(text)])),
    turns: report.turns.map((turn) => ({ ...turn, text: hide(turn.text) })),
    tool_calls: report.tool_calls.map((use) => ({
      ...use,
      // The other tools' arguments are full of ids and dates, which must stay.
      arguments: isCodeTool(use) ? hide(use.arguments) : use.arguments.replace(/(?<![\w-])\d{6}(?![\w-])/g, '[hidden]'),
    })),
  };
}

/** The same for a report that may list no tool calls. `wasSent` is asked only when the answer would matter. */
export async function withoutUnlistedCodes(
  site: Site,
  report: Report,
  wasSent: () => Promise<boolean | undefined>,
): Promise<Report> {
  if (report.tool_calls.length > 0 || report.line !== 'reception' || !canSendCodes(site)) return report;
  const hidden = withoutCodes(report, true);
  // A report must not be lost for want of an answer, so it is then taken to hold a code.
  return !isDeepStrictEqual(hidden, report) && (await wasSent().catch(() => true)) ? hidden : report;
}
