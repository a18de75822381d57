export { resolveBidi } from '@alpenglow/labels/rtl';
