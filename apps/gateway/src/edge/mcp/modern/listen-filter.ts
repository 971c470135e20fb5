import { isJsonObject, type JsonObject, type Notification } from '@berth/contracts';
import { z } from 'zod';
import { LISTS } from '../../../servers/live-server.ts';

export const ListenFilter = z.object({
  toolsListChanged: z.boolean().optional(),
  promptsListChanged: z.boolean().optional(),
  resourcesListChanged: z.boolean().optional(),
  resourceSubscriptions: z.array(z.string().max(2048)).max(1000).optional(),
  taskIds: z
    .array(
      z
        .string()
        .regex(/^[\w-]*$/)
        .catch(''),
    )
    .max(1000)
    .optional(),
});
export type ListenFilter = z.infer<typeof ListenFilter>;

/** The part of a filter that the server is able to honour. */
export function honouredFilter(asked: ListenFilter, capabilities: JsonObject): ListenFilter {
  const honoured: ListenFilter = {};
  for (const list of LISTS) {
    if (asked[`${list}ListChanged`] && capabilities[list]) honoured[`${list}ListChanged`] = true;
  }
  const { resources } = capabilities;
  if (isJsonObject(resources) && resources.subscribe)
    honoured.resourceSubscriptions = asked.resourceSubscriptions;
  return honoured;
}

export function isWanted({ method, params }: Notification, filter: ListenFilter): boolean {
  if (method === 'notifications/resources/updated') {
    return filter.resourceSubscriptions?.includes(params?.uri as string) ?? false;
  }
  return LISTS.some(
    (list) => filter[`${list}ListChanged`] && method === `notifications/${list}/list_changed`,
  );
}
