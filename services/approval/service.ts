import type { Service } from '#libs/service/service.ts';

export function wire(_service: Service): void {}
