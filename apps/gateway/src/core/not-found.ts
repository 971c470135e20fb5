import { BerthError } from '@berth/contracts';

export const noSuchServer = (slug: string) =>
  new BerthError('not_found', `This project has no server "${slug}".`);

export const noSuchVersion = (slug: string, lastVersion: number) =>
  new BerthError('not_found', `"${slug}" has versions 1 to ${lastVersion} only, less any that were deleted.`);

export const noSuchFunction = (slug: string) =>
  new BerthError('not_found', `This project has no function "${slug}".`);
