import { StyleApi } from './style-api.ts';

/** The part of `Map` that finds features and holds their state. */
export abstract class QueryApi extends StyleApi {}
