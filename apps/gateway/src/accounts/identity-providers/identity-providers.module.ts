import { Module } from '@nestjs/common';
import { MembersModule } from '../members/members.module.ts';
import { PeopleModule } from '../people/people.module.ts';
import { Identities } from './identities.service.ts';
import { ProviderFlow } from './provider-flow.ts';
import { ProviderSignInController } from './provider-sign-in.controller.ts';
import { ProvidersController } from './providers.controller.ts';
import { Providers } from './providers.service.ts';

/** Signing in through an OpenID Connect provider. */
@Module({
  imports: [MembersModule, PeopleModule],
  controllers: [ProviderSignInController, ProvidersController],
  providers: [Identities, ProviderFlow, Providers],
})
export class IdentityProvidersModule {}
