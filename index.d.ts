export * from '@alpenglow/map';
