import { z } from 'zod';
import { httpUrl } from '../fields.ts';
import { secret } from '../secret.ts';

export const discord = z.strictObject({ webhook_url: secret('notifier') });

export const reachy = z.strictObject({ url: httpUrl });
