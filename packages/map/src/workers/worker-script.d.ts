declare module 'alpenglow:worker-script' {
  const script: string;
  export default script;
}
