import { Module } from '@nestjs/common';
import { TokensApi } from './tokens.api.ts';
import { Tokens } from './tokens.service.ts';

@Module({
  providers: [Tokens, TokensApi],
})
export class TokensModule {}
