import { notFound } from '@berth/contracts';

export const noSuchServer = (slug: string) => notFound(`This project has no server "${slug}".`);

export const noSuchVersion = (slug: string, lastVersion: number) =>
  notFound(`"${slug}" has versions 1 to ${lastVersion} only, less any that were deleted.`);

export const noSuchFunction = (slug: string) => notFound(`This project has no function "${slug}".`);
