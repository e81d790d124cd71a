declare const bytes: Promise<Response | BufferSource>;
export default bytes;
