/** The `core` module, gzipped and in base64. package.sh writes the script. */
declare const module: string;
export default module;
