import { Module } from '@nestjs/common';
import { TokensController } from './tokens.controller.ts';
import { Tokens } from './tokens.service.ts';

/** Makes, lists and revokes tokens. */
@Module({
  controllers: [TokensController],
  providers: [Tokens],
})
export class TokensModule {}
