export * from '@berth/scrubber';
