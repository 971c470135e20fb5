import { Module } from '@nestjs/common';
import { VolumeExpiry } from './volume-expiry.ts';
import { VolumesApi } from './volumes.api.ts';
import { Volumes } from './volumes.service.ts';

@Module({ providers: [VolumeExpiry, Volumes, VolumesApi] })
export class VolumesModule {}
