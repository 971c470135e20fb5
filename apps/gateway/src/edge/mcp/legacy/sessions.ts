import { type Cluster, CoherentCache } from '@berth/cluster';
import { notFound, type Settings } from '@berth/contracts';
import { PrismaClient, type TaskScope } from '@berth/db';
import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { DeletedFiles } from '../../../core/deleted-files.ts';
import { CLUSTER, KEYS, type Keys, SETTINGS } from '../../../core/dependencies.ts';
import { scopeOfTasks } from '../../../calls/tasks/task-records.ts';
import { anonymousIdIn, type AuthenticatedRequest, enterSession, ownerOf } from '../callers.ts';
import { readNegotiated } from './negotiation.ts';
import { mintSessionId, readSessionId, type SessionClaims } from './session-id.ts';

const CACHED_SESSIONS = 20_000;
/** A session in use is marked as seen this many times in an idle period, and not on every request. */
const WRITES_PER_IDLE_PERIOD = 16;

export interface SessionState {
  ended: boolean;
  /** Resource URIs, each as JSON text. */
  subscriptions: string[];
  logLevel: string | null;
  /** If set, overrides the revision and capabilities in the session id. */
  negotiated: string | null;
  seenAt: Date;
}

export interface Session extends SessionClaims {
  projectId: string;
  /** Null at a server that is built in. */
  serverId: string | null;
  tasksIn: TaskScope;
  state: SessionState;
}

const UNCHANGED: SessionState = {
  ended: false,
  subscriptions: [],
  logLevel: null,
  negotiated: null,
  seenAt: new Date(0),
};

const unknownSession = () => notFound('The session is unknown or has ended. Send initialize again.');

function enter(authenticated: AuthenticatedRequest, claims: SessionClaims, state: SessionState): Session {
  const { id, startedAt } = claims;
  const { protocolVersion, capabilities } = state.negotiated ? readNegotiated(state.negotiated) : claims;
  const { server } = authenticated;
  const place = {
    projectId: server.project.id,
    serverId: server.isBuiltIn ? null : server.id,
    tasksIn: scopeOfTasks(server),
  };
  enterSession(authenticated, id);
  return { id, protocolVersion, capabilities, startedAt, ...place, state };
}

/** A session is not tied to a gateway, and survives restarts. */
@Injectable()
export class Sessions implements OnModuleInit {
  readonly #verified = new LRUCache<string, SessionClaims>({ max: CACHED_SESSIONS });
  #states!: CoherentCache<SessionState>;

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(KEYS) private readonly keys: Keys,
    private readonly prisma: PrismaClient,
    @Inject(CLUSTER) private readonly cluster: Cluster,
    private readonly deletedFiles: DeletedFiles,
  ) {}

  async onModuleInit(): Promise<void> {
    this.#states = await CoherentCache.open<SessionState>(
      this.cluster.bus,
      { name: 'sessions', max: CACHED_SESSIONS },
      async (id) => (await this.prisma.session.findUnique({ where: { id } })) ?? UNCHANGED,
    );
  }

  begin(authenticated: AuthenticatedRequest, negotiated: string): { session: Session; header: string } {
    const { claims, header } = mintSessionId(this.keys.signingKey, ownerOf(authenticated), negotiated);
    return { session: enter(authenticated, claims, UNCHANGED), header };
  }

  async resume(authenticated: AuthenticatedRequest, header: string): Promise<Session> {
    const claims = this.#verify(ownerOf(authenticated), header);
    const state = await this.stateOf(claims.id);
    const idleMs = Date.now() - Math.max(claims.startedAt, state.seenAt.getTime());
    const { session_idle_ms } = this.settings.limits;
    if (state.ended || idleMs > session_idle_ms) throw unknownSession();
    const session = enter(authenticated, claims, state);
    if (idleMs > session_idle_ms / WRITES_PER_IDLE_PERIOD) await this.change(session, () => ({}));
    return session;
  }

  async stateOf(id: string): Promise<SessionState> {
    return (await this.#states.get(id)) ?? UNCHANGED;
  }

  /** Also deletes an anonymous caller's volumes, including those at a composed server's members. */
  async end(session: Session): Promise<void> {
    await this.change(session, () => ({ ended: true, subscriptions: [] }));
    const where = { ownerKind: 'anonymous', owner: anonymousIdIn(session.id) };
    if ((await this.prisma.volume.deleteMany({ where })).count > 0) await this.deletedFiles.announce();
  }

  /** The first write locks the row, so that changes which race are applied one after the other. */
  async change(
    { id, serverId }: Session,
    change: (state: SessionState) => Partial<SessionState>,
  ): Promise<void> {
    const seenAt = new Date();
    await this.prisma.$transaction(async (tx) => {
      const state = await tx.session.upsert({
        where: { id },
        create: { id, serverId, subscriptions: [], seenAt },
        update: { seenAt },
      });
      await tx.session.update({ where: { id }, data: change(state) });
    });
    await this.#states.invalidate(id);
  }

  #verify(owner: string, header: string): SessionClaims {
    const key = `${owner} ${header}`;
    let claims = this.#verified.get(key);
    if (!claims) {
      claims = readSessionId(this.keys.signingKey, owner, header);
      if (!claims) throw unknownSession();
      this.#verified.set(key, claims);
    }
    return claims;
  }
}
