import { Module } from '@nestjs/common';
import { MembersModule } from '../members/members.module.ts';
import { PeopleModule } from '../people/people.module.ts';
import { Identities } from './identities.service.ts';
import { ProviderFlow } from './provider-flow.ts';
import { ProviderSignInApi } from './provider-sign-in.api.ts';
import { ProvidersApi } from './providers.api.ts';
import { Providers } from './providers.service.ts';

@Module({
  imports: [MembersModule, PeopleModule],
  providers: [Identities, ProviderFlow, ProviderSignInApi, Providers, ProvidersApi],
})
export class IdentityProvidersModule {}
