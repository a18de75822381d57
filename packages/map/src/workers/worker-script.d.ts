declare module 'alpenglow:worker-script' {
  const script: string;
  export default script;
  export const type: WorkerType;
  /** The scripts of the worker's lazy modules, by file name. */
  export const modules: Record<string, () => Promise<{ default: string }>>;
}
