const kind = (name: string) => (id: string) => `${name}:${id}`;

/**
 * Names for things whose access can change. Changes are announced under them, and caches and open streams
 * list those that they depend on.
 */
export const subject = {
  tenant: kind('tenant'),
  project: kind('project'),
  server: kind('server'),
  token: kind('token'),
  person: kind('person'),
  login: kind('login'),
  grant: kind('grant'),
  /** By the project's id. */
  policies: kind('policies'),
  /** By the tenant's id: which servers it has, and which are listed. */
  servers: kind('servers'),
  provider: kind('provider'),
};

/** The topic under which those changes are announced. */
export const ACCESS_TOPIC = 'access';
